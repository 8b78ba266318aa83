"""Reads the counts from a lock puzzle's sentence, such as "one digit is right but misplaced".

Each phrase of a small vocabulary stands for a letter, and the letters must spell a known shape.
A sentence with any other word or shape is refused, so that none is guessed at.
"""

import re
from collections.abc import Callable, Sequence

from nextprobe_solver.base.errors import InputError, show

_Counts = tuple[int, int]

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split())}
_NUMBERS |= {"no": 0, "none": 0, "nothing": 0, "neither": 0}
_NUMBERS |= {"a": 1, "another": 1, "both": 2}
_NUMERAL = rf"(?:[0-9]{{1,2}}|{_NUMBER_WORDS.replace(' ', '|')})"
_SYMBOL = "(?:digit|number|colou?r|letter|symbol|peg)"
_PLACE = "(?:place|position|spot|slot|location)s?"
_THE = "(?:(?:the|its|their|an?) )?"
_IN_CODE = "(?:in|part of) the (?:code|combination|secret|answer|solution|password|word)"
_PLACED = (
    f"(?:(?:in|at) )?{_THE}(?:right|correct|proper) {_PLACE}|in (?:its |their )?{_PLACE}"
    f"|{_THE}{_PLACE} (?:is|are) (?:right|correct)"
    "|(?:well|correctly|rightly|properly) (?:placed|positioned)"
    "|(?:placed|positioned) (?:correctly|properly|well|right)"
)
_PHRASES = {
    # The first that matches counts. M is misplaced, P placed, W wrong and R right.
    "M": f"not (?:{_PLACED})|(?:(?:in|at) )?{_THE}(?:wrong|incorrect|different) {_PLACE}"
    f"|{_THE}{_PLACE} (?:is|are) (?:wrong|incorrect|not right|not correct)"
    "|(?:wrong|wrongly|incorrectly|badly) (?:placed|positioned)|misplaced|elsewhere"
    "|(?:placed|positioned) (?:wrongly|wrong|incorrectly)|out of (?:place|position)",
    "P": _PLACED,
    "W": f"wrong|incorrect|absent|not (?:right|correct|{_IN_CODE})",
    "R": f"(?:right|correct)(?: {_IN_CODE})?|(?:(?:appears?|occurs?|belongs?) )?{_IN_CODE}",
    "O": f"the (?:other(?: one)?|others|rest)(?: {_SYMBOL}s?)?",
    "X": "not$",
    # A number is n, or t if it counts among those just named, or a if it adds one to them.
    "t": f"(?:{_NUMERAL}|none|neither|both|all) of (?:them|those|which)|all {_NUMERAL}"
    "|all|every|everything|both|neither",
    "a": f"another(?: one)?|also {_NUMERAL}",
    "n": f"{_NUMERAL}|no|none|nothing|a single|a",
    "_": f"{_SYMBOL}s?|(?:of )?(?:the|these)|is|are|and|but|yet|though|although|however|while"
    "|with|it|they|also|only|just|exactly|here|there|you have",
}
_PHRASE = re.compile("|".join(rf"(?P<{name}>{each})\b ?" for name, each in _PHRASES.items()))
_CLUE = re.compile(rf"\b(?:{'|'.join(_PHRASES[name] for name in 'MPWR')})\b")
_COUNTED_SUBJECT = re.compile(
    rf"\b(?:{_NUMERAL}|no|none|nothing|all)(?: of \w+)?(?: {_SYMBOL}s?)? (?:is|are)\b"
)
_VERB_OF_ONE = "(?:is|appears|occurs|belongs)"
_DOUBTFUL = re.compile(
    # The number may name a symbol or a position, or "all are not" may mean "not all are".
    rf"\b(?:the|{_SYMBOL}) {_NUMERAL}\b|^(?:only |just )?1 {_VERB_OF_ONE}\b"
    rf"|\b(?!1 |one ){_NUMERAL} {_VERB_OF_ONE}\b"
    r"|\b(?:all|every\w*|both) (?:\w+ ){0,3}not\b"
)

_SHAPES: dict[str, Callable[..., list[_Counts]]] = {
    # Each gives its readings, in place and then elsewhere, from the length and its numbers.
    "nR": lambda length, right: [(right, 0), (0, right)],
    "nW": lambda length, wrong: [(0, 0)] if wrong == length else [],
    "nRP": lambda length, placed: [(placed, 0)] if placed else [],
    "nRM": lambda length, moved: [(0, moved)] if moved else [],
    "nP": lambda length, placed: [(placed, 0), (placed, length - placed)],
    "nM": lambda length, moved: [(0, moved), (length - moved, moved)],
    "nR[nt]P(OX)?": lambda length, right, placed: [(placed, right - placed)],
    "nR[nt]POM": lambda length, right, a: [(a, right - a)] if a < right else [],
    "nRtM": lambda length, right, moved: [(right - moved, moved)],
    "nR[nt]MOP": lambda length, right, b: [(right - b, b)] if b < right else [],
    "nRnM": lambda length, right, moved: [(right - moved, moved), (right, moved)],
    "nR[nt]P[nta]M": lambda length, right, a, b: [(a, b)] if a + b == right else [],
    "nR[nt]M[nta]P": lambda length, right, b, a: [(a, b)] if a + b == right else [],
    "nR?P[na]R?M": lambda length, placed, moved: [(placed, moved)],
    "nR?M[na]R?P": lambda length, moved, placed: [(placed, moved)],
}
_CURE = "write the counts, in place and then elsewhere"


def is_sentence(text: str) -> bool:
    """Say whether text speaks of symbols that are right, wrong or placed."""
    return bool(_CLUE.search(_words(text.lower())))


def is_like_clue(line: str) -> bool:
    """Say whether a line may be a lock's clue, though it may not be understood.

    Such a line starts with a probe's digits, or says that so many symbols are something.
    """
    has_subject = re.match(r"\W*\d ?\d", line) or _COUNTED_SUBJECT.search(_words(line.lower()))
    return bool(has_subject) and is_sentence(line)


def read_sentence(plain: str, length: int, given: object) -> _Counts:
    """Give the counts in place and elsewhere. `plain` is as `FeedbackRule.from_text` takes it."""
    text = _words(plain)
    if found := _DOUBTFUL.search(text):
        raise InputError(f"{show(found[0])} in {show(given)} has more than one meaning; {_CURE}")
    shape, numbers = _spell(text, length, given)
    readings = {
        (placed, moved)
        for pattern, read in _SHAPES.items()
        if re.fullmatch(f"(?:{pattern})(?:OW)?", shape)
        for placed, moved in read(length, *numbers)
        if min(placed, moved) >= 0 and placed + moved <= length
    }
    if len(readings) > 1:
        raise two_meanings(given, sorted(readings, reverse=True))
    if not readings:
        problem = "does not say how many symbols are right, and how many of those are in place"
        raise InputError(f"{show(given)} {problem}; {_CURE}")
    return readings.pop()


def two_meanings(given: object, readings: Sequence[Sequence[object]]) -> InputError:
    """Give the error for feedback that can be any of these pairs of counts."""
    meanings = " or ".join(f"{a} in place and {b} elsewhere" for a, b, *_ in readings)
    choices = " or ".join(f"{a},{b}" for a, b, *_ in readings)
    return InputError(f"{show(given)} can mean {meanings}; write {choices}")


def _words(plain: str) -> str:
    spelled_out = re.sub("n[ \u2019]t\\b", " not", plain).replace("&", " and ")
    return " ".join(re.sub("[-.!\u2013\u2014\u201c\u201d]", " ", spelled_out).split())


def _spell(text: str, length: int, given: object) -> tuple[str, list[int]]:
    """Give the letters of a sentence's phrases, and its numbers."""
    shape = ""
    numbers = list[int]()
    place = 0
    while place < len(text):
        if not (found := _PHRASE.match(text, place)):
            word = text[place:].split()[0]
            raise InputError(f"{show(word)} in {show(given)} is not understood; {_CURE}")
        place = found.end()
        letter = found.lastgroup or "_"
        if letter in "nta":
            numbers.append(_number(found[0], everything=numbers[0] if numbers else length))
            letter = "n" if letter == "t" and not shape else letter
        shape += letter.strip("_")
    return shape, numbers


def _number(phrase: str, everything: int) -> int:
    for word in phrase.split():
        if word.isdigit() or word in _NUMBERS:
            return int(word) if word.isdigit() else _NUMBERS[word]
    return everything
