"""Reads a word file. Its form gives the entries, and the same steps then choose among them."""

import hashlib
import math
import re
import threading
import unicodedata
from array import array
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import filterfalse, islice
from os import PathLike
from pathlib import Path

from cachetools import LRUCache, cached

from nextprobe_solver.base.errors import InputError, counted, show, within
from nextprobe_solver.base.files import read_text_file
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.spelling import Spelling, fold
from nextprobe_solver.formats.word_entries import Entries, letter_counts, line_error
from nextprobe_solver.formats.word_sources import read_list_literal, read_weight_object
from nextprobe_solver.formats.word_tables import has_weight_header, read_table_entries
from nextprobe_solver.words.lists import PreparedWords, WordRules, Words, prepare_words
from nextprobe_solver.words.spelling import content_key

_DEFAULT_LIMITS = Limits()
_PLAIN = Spelling()
_SHOWN = 3
_CACHE = LRUCache[Hashable, PreparedWords](32 * 2**20, lambda each: each.bytes_held)

_WRAPPING = re.compile(r"\A(?:\s*+(?:```|//|#).*+)++|^```\s*+\Z", re.MULTILINE)
"""This finds the comments above any form, and a Markdown fence around it."""
_HUNSPELL = re.compile(r"\s*+\d++[ \t]*+\n(?:.*+\n)*?(?P<entry>[^\W\d][^\s/]*+/\w++)")
_OBJECT = re.compile(r"\s*+\{[^\[]*+\Z")
_SOURCE = re.compile(
    r"""\A\s*+[\[{]
    | ^[ \t]*+\[\s*+["']
    | ^[ \t]*+(?>["']use[ ]strict["'];[ ]* | /\*.*?\*/[ ]*)?
      (?:export[ ]default | [A-Za-z_$][\w$. \[\]]*+(?::[^=\n]*+)?=)
      \s*+(?:(?:new[ ])?[\w.<>]*+[\[({] | ["'`])""",
    re.MULTILINE | re.VERBOSE,
)
"""This finds JSON, or a line that assigns or exports a literal."""


@dataclass(frozen=True)
class WordFile:
    """These are a file's words of the game's length. `lines` has the line of each word."""

    length: int
    secrets: tuple[str, ...]
    weights: tuple[float, ...]
    probes: tuple[str, ...]
    """These words have the weight 0."""
    lines: dict[str, int]
    warnings: tuple[str, ...]

    @contextmanager
    def naming_lines(self, **fields: Sequence[str]) -> Iterator[None]:
        """Turn an error about an item of these fields into one about its line, if it has one."""
        try:
            yield
        except InputError as error:
            item = re.search(r"(\w+)\[(\d+)\]$", error.field)
            word = fields[item[1]][int(item[2])] if item and item[1] in fields else None
            if not isinstance(word, str) or word not in self.lines:
                raise
            raise InputError(f"line {self.lines[word]}: {error.problem}", "text") from None


def load_word_file(path: str | PathLike[str], limits: Limits = _DEFAULT_LIMITS) -> str:
    """Give a file's contents, for `words.text`. An empty file must not pass for an unset field."""
    try:
        return read_text_file(Path(path), limits.max_message_bytes) or "\n"
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_word_file(
    text: str,
    length: int | None = None,
    spelling: Spelling = _PLAIN,
    limits: Limits = _DEFAULT_LIMITS,
    alphabet: Sequence[str] = (),
) -> WordFile:
    """Read a file's contents. With no `length`, it is the one that most of the words have.

    A word may hold the symbols of `alphabet`, even if they are no letters.
    """
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    entries = _entries(text, length)
    warnings = _drop_total(entries)
    if not entries.words:
        raise InputError("holds no words; write one on each line")
    sizes = letter_counts(entries.words, spelling)
    length = length or _usual_length(sizes)
    words = entries.words
    lines = entries.lines
    weights = entries.weights

    fitting = array("I", (index for index, size in enumerate(sizes) if size == length))
    strays = _non_words(words, fitting, {*"".join((*alphabet, *spelling.same_symbols))})
    if strays:
        firsts = _listing((words[index], lines[index]) for index in strays)
        count = (
            "1 entry that is no word"
            if len(strays) == 1
            else f"{len(strays):,} entries that are no words"
        )
        warnings.append(f"Left out {count}: {firsts}.")

    kept: dict[str, int] = {}
    for index in filterfalse(set(strays).__contains__, fitting):
        first = kept.setdefault(words[index], index)
        if weights and weights[first] != weights[index]:
            raise line_error(
                lines[index],
                f"{show(words[index])} has the weight {weights[index]} here and "
                f"{weights[first]} on line {lines[first]}; give each word one weight",
            )
        if len(kept) > limits.max_words:
            raise InputError(f"holds more than {limits.max_words:,} words, which is the limit")
    if not kept:
        found = f"{show(words[0])} has {counted(sizes[0], 'letter')}"
        raise line_error(lines[0], f"{found}, and no word has the game's length, {length}")
    if others := len(sizes) - sizes.count(length):
        firsts = _listing((words[i], lines[i]) for i, size in enumerate(sizes) if size != length)
        count = counted(others, "word")
        warnings.append(f"Left out {count} whose length is not {length}: {firsts}.")

    secrets = {word: index for word, index in kept.items() if not weights or weights[index]}
    return WordFile(
        length=length,
        secrets=tuple(secrets),
        weights=tuple(weights[index] for index in secrets.values() if weights),
        probes=tuple(word for word in kept if word not in secrets),
        lines={word: lines[index] for word, index in kept.items()},
        warnings=tuple(warnings),
    )


def _content_key(given: Words, rules: WordRules, limits: Limits) -> Hashable:
    text = hashlib.sha256((given.text or "").encode(errors="surrogatepass")).digest()
    return text, content_key(given.fields, limits), rules, limits


@cached(_CACHE, key=_content_key, lock=threading.Lock())
def prepare_word_file(given: Words, rules: WordRules, limits: Limits) -> PreparedWords:
    """Do as `prepare_words` does, with the secrets and weights that are in `given.text`."""
    with within("text"):
        text = given.text or ""
        file = read_word_file(text, rules.length, rules.spelling, limits, rules.alphabet or ())
        if not file.secrets:
            raise InputError("every word has the weight 0, so none can be the secret")
    words = Words(file.secrets, given.extra_probes + file.probes, file.weights)
    with file.naming_lines(weights=words.secrets, **words.fields):
        prepared = prepare_words(words, rules._replace(length=file.length), limits)
    warnings = file.warnings
    if file.probes:
        firsts = _listing((word, file.lines[word]) for word in file.probes)
        count = counted(len(file.probes), "word")
        warnings += (f"Kept {count} with the weight 0 for probes only: {firsts}.",)
    return prepared._replace(warnings=warnings + prepared.warnings)


def _entries(text: str, length: int | None) -> Entries:
    text = _WRAPPING.sub(lambda found: "\n" * found[0].count("\n"), text)
    if found := _HUNSPELL.match(text):
        raise line_error(
            text.count("\n", 0, found.start("entry")) + 1,
            f"{show(found['entry'])} is a stem with affix flags, as in a Hunspell dictionary; "
            "give the full words, which Hunspell's unmunch writes",
        )
    if _OBJECT.match(text):
        return read_weight_object(text)
    if _SOURCE.search(text) and not has_weight_header(text):
        return read_list_literal(text)
    return read_table_entries(text, length)


def _drop_total(entries: Entries) -> list[str]:
    """Drop a last row TOTAL that holds the sum of the weights, and give the warning for it."""
    weights = entries.weights
    if len(weights) < 3 or fold(entries.words[-1]) != "TOTAL":
        return []
    if not math.isclose(weights[-1], sum(weights[:-1]), rel_tol=1e-3):
        return []
    word = entries.words.pop()
    line = entries.lines.pop()
    _ = weights.pop()
    return [
        f"Left out {show(word)} on line {line}, since its weight is the sum of the others. "
        "If it is a word, move it up."
    ]


def _non_words(words: Sequence[str], indices: Sequence[int], symbols: set[str]) -> list[int]:
    """Find the entries with punctuation or digits, such as `don't`, in a list of words of letters.

    A list that is mostly of numbers or equations has none, so that a slip in it is refused.
    """
    odd = [index for index in indices if not words[index].isalpha()]
    characters = set().union(*(words[index] for index in odd))
    letters = {char for char in characters if unicodedata.category(char)[0] in "LM"}
    others = characters - letters - symbols
    strays = [index for index in odd if not others.isdisjoint(words[index])]
    letterless = sum(letters.isdisjoint(words[index]) for index in odd)
    is_of_letters = 2 * letterless <= len(indices) and len(strays) < len(indices)
    return strays if is_of_letters else []


def _usual_length(sizes: Sequence[int]) -> int:
    (length, most), *others = Counter(sizes).most_common(2)
    if others and others[0][1] == most:
        tie = f"{counted(length, 'letter')} as of {others[0][0]}"
        raise InputError(f"holds as many words of {tie}; give the game's length")
    return length


def _listing(words: Iterator[tuple[str, int]]) -> str:
    shown = [f"{show(word)} on line {line}" for word, line in islice(words, _SHOWN)]
    return ", ".join(shown) + (", and so on" if next(words, None) else "")
