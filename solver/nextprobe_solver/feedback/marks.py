"""Wordle's feedback marks each position as correct, present or absent."""

from collections.abc import Iterable, Sequence

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.values import read_number
from nextprobe_solver.feedback.counting import why_matches_are_impossible
from nextprobe_solver.feedback.description import FeedbackDescription, MarkDescription
from nextprobe_solver.feedback.faults import Fault, MarkerUse, Variant
from nextprobe_solver.feedback.marking import MarkingRule
from nextprobe_solver.feedback.rule import Condition, Packing
from nextprobe_solver.feedback.value import UNKNOWN, Feedback, Mark, counts_of, mark_positions

_VARIANTS = {
    Fault.DUPLICATES_OVERCOUNTED: (Variant.PROBE_IN_SECRET, Variant.PROBE_IN_REST_OF_SECRET),
    Fault.PRESENT_BEFORE_CORRECT: (Variant.ONE_PASS, Variant.ONE_PASS_LOSING_CORRECT),
    Fault.PRESENT_ON_LAST_COPY: (Variant.FROM_THE_RIGHT,),
    Fault.SYMBOL_COUNTED_ONCE: (Variant.ONCE_IN_REST, Variant.ONCE_UNLESS_CORRECT),
}

_MARKS = (
    MarkDescription("absent", "B", "if the secret has no further copy of it", Mark.ABSENT),
    MarkDescription("present", "Y", "if it belongs elsewhere", Mark.PRESENT),
    MarkDescription("correct", "G", "if it is in the right place", Mark.CORRECT),
)

_BLANK = "b/black x - _ . gray/grey"
_BLANK_SQUARES = "⬛/⬜/■/□/◼/◻"
OPEN_DASH = "\u2013"
"""This is a dash that may mean present, as one in brackets beside its letter may."""

_Style = dict[str, tuple[Mark, str]]
_STYLES: list[_Style] = [
    {
        name: (mark, sign)
        for mark, signs in zip(Mark, (*spellings, "?/unknown/mark_unknown/❓"), strict=True)
        for sign in signs.split()
        for name in sign.split("/")
    }
    for spellings in [
        # These are the signs for absent, present and correct, and a slash joins the spellings of
        # one sign. A row keeps to one style, because orange is correct beside blue, but present
        # beside green. It keeps to one sign for each mark, as a second would mean something else.
        (_BLANK, "y/yellow", "g/green"),
        (_BLANK, "p/purple", "g/green"),
        ("0", "1", "2"),
        (
            "absent/mark_absent miss incorrect not_in_word",
            "present/mark_present misplaced elsewhere wrong_position wrong_place",
            "correct/mark_correct hit exact correct_position",
        ),
        (_BLANK_SQUARES, "🟨", "🟩"),
        (_BLANK_SQUARES, "🟦", "🟧"),
        (_BLANK_SQUARES, "🟪", "🟩"),
        ("x/\u00d7/✗/✘/❌", f"-/{OPEN_DASH} ~ \u2796", "✓/✔/✅"),
    ]
]


class Marks(MarkingRule):
    base = 3
    fields = ("marks",)
    gives_hints = True
    may_move_positions = False  # Present marks are given from left to right.
    variants = _VARIANTS
    marker_uses = MarkerUse.IN_SECRET, MarkerUse.SKIPPED

    def compare(self, secret: Code, probe: Code) -> Feedback:
        return Feedback.from_marks(mark_positions(secret, probe))

    def encode(self, probe: Code, feedback: Feedback) -> Iterable[Condition]:
        """Give the conditions of the marks.

        The secret has each copy that is shown, and no more of a symbol once one is absent.
        """
        marked = list(zip(probe, feedback.marks, strict=True))
        for position, (symbol, mark) in enumerate(marked):
            if mark != Mark.UNKNOWN:
                is_correct = int(mark == Mark.CORRECT)
                yield Condition(is_correct, is_correct, holds=((position, symbol),))
        for symbol in set(probe):
            own = [mark for played, mark in marked if played == symbol]
            if shown := own.count(Mark.CORRECT) + own.count(Mark.PRESENT):
                yield Condition(1, 1, copies=((symbol, shown - 1),))
            if Mark.UNKNOWN in own:
                yield from _encode_each_mark(symbol, marked)
            elif Mark.ABSENT in own:
                yield Condition(0, 0, copies=((symbol, shown),))
                # Present marks go to the leftmost copies, so none can follow an absent one.
                late = own[own.index(Mark.ABSENT) :].count(Mark.PRESENT)
                yield Condition(late, late)

    def packing(self, length: int, alphabet_size: int) -> Packing:
        return Packing(win=3**length - 1, by_marks=True)

    def digits(self, feedback: Feedback) -> tuple[int, ...]:
        return tuple(UNKNOWN if mark == Mark.UNKNOWN else int(mark) for mark in feedback.marks)

    def from_digits(self, digits: Iterable[int]) -> Feedback:
        return Feedback.from_marks(Mark.UNKNOWN if n == UNKNOWN else Mark(n) for n in digits)

    def form(self, length: int) -> str:
        return f"{counted(length, 'mark')}, each G (correct), Y (present) or B (absent)"

    def describe(self, length: int) -> FeedbackDescription:
        absent, present, correct = (f"{each.text} {each.meaning}" for each in _MARKS)
        summary = f"a mark for each symbol: {correct}, {present}, and {absent}"
        return FeedbackDescription(summary, "", _MARKS, win=(Mark.CORRECT.value,) * length)

    def from_text(self, plain: str, length: int, given: object) -> Feedback:
        for style in _STYLES:
            names = [name for word in plain.split() for name in ([word] if word in style else word)]
            if all(name in style for name in names):
                return self._from_names(style, names, length, given)
        raise self.not_of_kind(given, length)

    def from_items(self, items: Sequence[object], length: int) -> Feedback:
        names = [str(each).strip().lower().replace(" ", "_") for each in items]
        for style in _STYLES:
            if all(name in style for name in names):
                return self._from_names(style, names, length, list(items))
        return super().from_items(items, length)

    def _from_names(self, style: _Style, names: list[str], length: int, given: object) -> Feedback:
        """Read marks in one style, and refuse signs whose meaning the row leaves in doubt."""
        feedback = self.from_numbers([style[name][0] for name in names], length, given)
        firsts: dict[Mark, str] = {}
        for name in names:
            mark, sign = style[name]
            if style[first := firsts.setdefault(mark, name)][1] != sign:
                raise InputError(
                    f"{show(given)} has two signs for one mark, as {show(first)} and "
                    f"{show(name)} both mean {mark.name.lower()}; give {self.form(length)}"
                )
        if firsts.get(Mark.PRESENT) in ("-", OPEN_DASH) and Mark.ABSENT not in firsts:
            raise InputError(
                f"{show(given)} can mean {feedback} or {str(feedback).replace('Y', 'B')}, as a "
                "dash is present only beside a cross; write the one that is meant"
            )
        return feedback

    def from_numbers(self, numbers: Sequence[object], length: int, given: object) -> Feedback:
        if len(numbers) != length:
            raise InputError(
                f"{show(given)} has {counted(len(numbers), 'mark')}, "
                f"but the game's length is {length}; give {self.form(length)}"
            )
        return Feedback.from_marks(
            n if n is Mark.UNKNOWN else Mark(read_number(n, 0, 2)) for n in numbers
        )

    def checked(self, feedback: Feedback, length: int) -> Feedback:
        counts = list(counts_of(feedback).values())
        if not feedback.marks:
            raise self.not_of_kind(counts, length)
        marked = self.from_numbers(feedback.marks, length, [int(mark) for mark in feedback.marks])
        if counts_of(feedback) != counts_of(marked):
            raise InputError(f"the counts {show(counts)} do not go with {marked}; give marks alone")
        return marked

    def why_impossible(
        self, probe: Code, feedback: Feedback, alphabet: Sequence[str], is_distinct: bool
    ) -> str | None:
        if reason := why_matches_are_impossible(probe, feedback, alphabet, is_distinct):
            return reason
        marked = list(zip(probe, feedback.marks, strict=True))
        for position, (symbol, mark) in enumerate(marked):
            if mark == Mark.PRESENT and (symbol, Mark.ABSENT) in marked[:position]:
                order = "absent and then present, but the earlier copy is marked first"
                return f"{alphabet[symbol]} is marked {order}"
        return None


def _encode_each_mark(symbol: int, marked: list[tuple[int, Mark]]) -> Iterable[Condition]:
    """Encode a symbol's present and absent marks one by one, since some of its marks are unknown.

    A copy that is not correct is present if the secret has more copies than the earlier ones in the
    probe and the later correct ones take.
    """
    places = [position for position, (played, _) in enumerate(marked) if played == symbol]
    copies = tuple((symbol, k) for k in range(len(marked)))
    for earlier, position in enumerate(places):
        later = tuple((other, symbol) for other in places[earlier + 1 :])
        taken = earlier + len(later)  # Each later copy that is not correct then counts 1 back.
        if marked[position][1] == Mark.PRESENT:
            yield Condition(taken + 1, len(copies) + len(later), copies=copies, misses=later)
        elif marked[position][1] == Mark.ABSENT:
            yield Condition(0, taken, copies=copies, misses=later)
