"""What the kinds of feedback that count symbols have in common."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.values import read_number
from nextprobe_solver.feedback.description import CountDescription, FeedbackDescription
from nextprobe_solver.feedback.rule import FeedbackRule
from nextprobe_solver.feedback.sentences import is_sentence, read_sentence, two_meanings
from nextprobe_solver.feedback.value import Feedback, Mark, counts_of, values_of

_LABELS = [
    # Each tradition has its own labels for the counts. A word may also be a plural.
    {"in_place": "b black", "elsewhere": "w white"},
    {"in_place": "red", "elsewhere": "white"},
    {"in_place": "a", "elsewhere": "b"},
    {"in_place": "b bull", "elsewhere": "c cow"},
    {"in_place": "s strike", "elsewhere": "b ball"},
    {"in_place": "g green", "elsewhere": "y yellow", "absent": "gray grey red"},
    {"in_place": "fermi", "elsewhere": "pico", "absent": "bagel"},
    {"in_place": "exact", "elsewhere": "misplaced partial near"},
    {"in_place": "inplace", "elsewhere": "elsewhere", "total": "total jot"},
    {"in_place": "likeness correct"},
]
_PEGS = [
    # These are the pegs for a symbol in place and for one elsewhere, and an empty hole.
    re.compile("([b⚫●])|([w⚪○])|([-._])"),
    re.compile("(fermi)[.!]?|(pico)[.!]?|(bagels?)[.!]?"),
]
_NO_PEGS = re.compile("bagels?[.!]?")
_BETWEEN_COUNTS = re.compile(r"\band\b|\bpegs?\b(?: s\b)?|(?<=\w)-(?=[\d?])|(?<=[a-z]) ?=|\.$")
_COUNT = re.compile(r"[0-9]{1,9}|\?")
_DESCRIPTIONS = {
    "in_place": ("in place", "how many of its symbols are in the right place"),
    "elsewhere": ("elsewhere", "how many more are in the secret but in another place"),
    "total": ("shared", "how many symbols it shares with the secret"),
}


class CountingRule(FeedbackRule):
    """A kind whose `fields` are counts of positions, which add up to at most the length."""

    def number(self, feedback: Feedback, length: int) -> int:
        """Pack the counts as the digits of a number in base length + 1, or give -1 if too large."""
        counts = counts_of(feedback).values()
        number = 0
        for count in counts:
            number = number * (length + 1) + count
        return number if sum(counts) <= length else -1

    def every_feedback(self, length: int) -> Iterable[Feedback]:
        for counts in product(range(length + 1), repeat=len(self.fields)):
            if sum(counts) <= length:
                yield self.from_numbers(counts, length, counts)

    def describe(self, length: int) -> FeedbackDescription:
        counts = tuple(CountDescription(*_DESCRIPTIONS[name], length) for name in self.fields)
        code = (0,) * length
        return FeedbackDescription(
            ", then ".join(each.meaning for each in counts),
            separator=",",
            counts=counts,
            win=values_of(self.compare(code, code)),
            needs_won=not self.tells_win,
        )

    def checked(self, feedback: Feedback, length: int) -> Feedback:
        if feedback.marks:
            raise InputError(f"this game gives no marks; its feedback is {self.form(length)}")
        counts = counts_of(feedback)
        if tuple(counts) != self.fields:
            is_misnamed = len(counts) == len(self.fields)
            raise self.not_of_kind(counts if is_misnamed else [*counts.values()], length)
        if not set(feedback.unknown) <= set(counts):
            raise InputError(
                f"{show(feedback.unknown)} are not all among {', '.join(counts)}", "unknown"
            )
        given = ["?" if name in feedback.unknown else count for name, count in counts.items()]
        return self.from_numbers(given, length, counts)

    def from_numbers(self, numbers: Sequence[object], length: int, given: object) -> Feedback:
        if (len(numbers), len(self.fields)) == (3, 2):
            numbers = self._drop_absent_count(numbers, length, given)
        if len(numbers) != len(self.fields):
            raise self.not_of_kind(given, length)
        named = dict(zip(self.fields, numbers, strict=True))
        unknown = tuple(
            name for name, each in named.items() if isinstance(each, str) and each == "?"
        )
        counts: Any = {
            name: 0 if name in unknown else read_number(n, 0) for name, n in named.items()
        }
        return Feedback(**counts, unknown=unknown)

    def from_items(self, items: Sequence[object], length: int) -> Feedback:
        if not all(_COUNT.fullmatch(each) for each in items if isinstance(each, str)):
            return super().from_items(items, length)
        numbers = [int(x) if isinstance(x, str) and x != "?" else x for x in items]
        return self.from_numbers(numbers, length, list(items))

    def from_text(self, plain: str, length: int, given: object) -> Feedback:
        has_two = len(self.fields) == 2
        if has_two and (pegs := _count_pegs(plain.replace(" ", ""), length)):
            return self.from_numbers(pegs, length, given)
        readings = self._readings(plain, length, given)
        if len(readings) > 1:
            raise two_meanings(given, readings)
        if readings:
            return self.from_numbers(readings[0], length, given)
        if has_two and is_sentence(plain):
            counts = read_sentence(plain, length, given)
            return replace(self.from_numbers(counts, length, given), sentence=plain)
        raise self.not_of_kind(given, length)

    def _drop_absent_count(
        self, numbers: Sequence[object], length: int, given: object
    ) -> list[Any]:
        """Turn three counts into two, and work out one that is unknown from the others.

        Word500 also counts the absent symbols, so that its three counts add up to the length.
        """
        known = [read_number(each, 0) for each in numbers if str(each) != "?"]
        rest = length - sum(known)
        if rest < 0 or (rest and len(known) == len(numbers)):
            refusal = self.not_of_kind(given, length)
            raise InputError(f"{refusal}; with a third, of the absent, they add up to {length}")
        return [rest if str(each) == "?" and len(known) == 2 else each for each in numbers[:2]]

    def _readings(self, plain: str, length: int, given: object) -> list[Sequence[Any]]:
        """List the ways to read numbers, which may each have a label."""
        if len(self.fields) == 1 and re.search(r"/|\bof\b", str(given)):
            # Fallout's terminals give the one count out of the length, as in 2/5.
            plain = re.sub(rf"(?<=[\d?]) (?:(?:out )?of )?{length}\b", "", plain, count=1)
        plain = _BETWEEN_COUNTS.sub(" ", re.sub(r"in[ _-]place", "inplace", plain))
        tokens = re.findall(r"-?[0-9]+|[a-z]+|\S", plain)
        is_number = [token[-1] in "0123456789?" for token in tokens]
        numbers = [
            t if t == "?" else int(t) for t, flag in zip(tokens, is_number, strict=True) if flag
        ]
        labels = [token for token, flag in zip(tokens, is_number, strict=True) if not flag]
        if len(numbers) > 2 and re.search(r"\b0\d", plain):  # It may be a row, as 0002 1,1 is.
            return []
        if not labels:
            return [numbers]
        # Each label stands beside its number, all before or all after.
        if is_number not in ([True, False] * len(labels), [False, True] * len(labels)):
            return []
        return self._labelled(labels, [n if n == "?" else read_number(n, 0) for n in numbers])

    def _labelled(self, labels: list[str], numbers: list[Any]) -> list[Sequence[Any]]:
        """Give the counts under each tradition that knows the labels. A count left out is 0."""
        singulars = [label.removesuffix("s") if len(label) > 3 else label for label in labels]
        fields = (*self.fields, "absent") if len(self.fields) == 2 else self.fields
        readings = []
        for tradition in (each for each in _LABELS if each.keys() >= set(self.fields)):
            counts = {
                field: number
                for label, singular, number in zip(labels, singulars, numbers, strict=True)
                for field in fields
                if {label, singular} & set(tradition.get(field, "").split())
            }
            if len(counts) == len(labels):
                reading = dict.fromkeys(self.fields, 0) | counts
                readings.append(tuple(reading.values()))
        return list(dict.fromkeys(readings))


def _count_pegs(text: str, length: int) -> list[int] | None:
    """Count pegs such as `bbw`. Empty holes, if they are written, make up the length."""
    if _NO_PEGS.fullmatch(text):
        return [0, 0]
    for peg in _PEGS:
        if text and not peg.sub("", text):
            kinds = [found.lastindex for found in peg.finditer(text)]
            if len(kinds) == length or (len(kinds) < length and 3 not in kinds):
                return [kinds.count(1), kinds.count(2)]
    return None


def why_matches_are_impossible(
    probe: Code, feedback: Feedback, alphabet: Sequence[str], is_distinct: bool
) -> str | None:
    """Say why no secret matches the probe in so many symbols, if one sentence can."""
    elsewhere = feedback.elsewhere or feedback.marks.count(Mark.PRESENT)
    matches = feedback.total or feedback.in_place + elsewhere
    if matches > len(probe):
        return f"it counts {counted(matches, 'symbol')}, and a code has only {len(probe)}"
    if elsewhere and feedback.in_place == len(probe) - 1:
        return "with every other symbol in place, the one that is left has nowhere else to go"
    if elsewhere and len(set(probe)) == 1:
        name = alphabet[probe[0]]
        return f"every position plays {name}, so any {name} in the secret would be in place"
    if is_distinct and matches > len(set(probe)):
        return (
            f"the secret repeats no symbol, so this probe can match at most {len(set(probe))}, "
            f"not {matches}"
        )
    return None
