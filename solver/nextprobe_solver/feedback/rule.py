"""The interface of a kind of feedback.

A rule states its encoding and its kernel as plain data, so importing it loads neither ortools nor
Numba.
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import ClassVar, NamedTuple

import numpy as np

from nextprobe_solver.base.codes import Array, Code
from nextprobe_solver.base.errors import InputError, show
from nextprobe_solver.base.spelling import MAX_TYPED
from nextprobe_solver.base.values import read_flag, read_list, read_text
from nextprobe_solver.feedback.description import FeedbackDescription
from nextprobe_solver.feedback.emoji import plain_emoji
from nextprobe_solver.feedback.faults import Fault, Marker, MarkerUse, Variant, misreport
from nextprobe_solver.feedback.value import Feedback, Mark, agrees, is_partial

_PUNCTUATION = re.compile(r"[\s,;:/|\[\]()\"']+")
_WON = re.compile(r" ?(not[ _-]?)?won$")

FeedbackInput = str | Feedback | int | Sequence[int | str]

_MOST_TERMS = 256
"""A probe is laid out with a byte for each position and symbol if they are no more than this."""


def plain_text(text: str) -> str:
    """Put typed feedback into small letters, with spaces for punctuation."""
    # NFKC turns full-width digits and commas, and an ellipsis, into plain ones.
    plain = plain_emoji(unicodedata.normalize("NFKC", text))
    return _PUNCTUATION.sub(" ", plain.lower()).strip()


class Condition(NamedTuple):
    """States that from `least` to `most` of some statements about a code are true.

    CP-SAT takes a condition as a linear constraint, and the sampler as a term of its energy.
    """

    least: int
    most: int
    holds: tuple[tuple[int, int], ...] = ()
    """Each (position, symbol) states that the code has the symbol in that position."""
    copies: tuple[tuple[int, int], ...] = ()
    """Each (symbol, k) states that the code has the symbol more than k times."""
    misses: tuple[tuple[int, int], ...] = ()
    """Each (position, symbol) states that the code has another symbol in that position."""

    @property
    def size(self) -> int:
        """The number of its statements."""
        return len(self.holds) + len(self.copies) + len(self.misses)

    @property
    def is_single(self) -> bool:
        """Whether it says of just one statement that it is true, or that it is false."""
        return self.size == 1 and self.least == self.most and not self.misses

    @property
    def is_local(self) -> bool:
        """Whether its statements are all that one and the same position holds some symbol."""
        positions = {position for position, _ in self.holds}
        return len(positions) == 1 and not self.copies and not self.misses

    def is_met_by(self, code: Code) -> bool:
        true = sum(code[position] == symbol for position, symbol in self.holds)
        true += sum(code[position] != symbol for position, symbol in self.misses)
        return self.least <= true + sum(code.count(s) > k for s, k in self.copies) <= self.most


def is_probe(probe: Code, is_true: bool) -> Condition:
    """State that the code is the probe, or that it is not."""
    least, most = (len(probe), len(probe)) if is_true else (0, len(probe) - 1)
    return Condition(least, most, holds=tuple(enumerate(probe)))


def in_place_is(count: int, probe: Code) -> Condition:
    """State that the code matches the probe in exactly `count` positions."""
    return Condition(count, count, holds=tuple(enumerate(probe)))


def shared_is(count: int, probe: Code) -> Condition:
    """State that the code and the probe share exactly `count` symbols.

    The secret's k-th copy of a symbol is shared if the probe has a k-th copy too.
    """
    copies = [(symbol, k) for symbol in sorted(set(probe)) for k in range(probe.count(symbol))]
    return Condition(count, count, copies=tuple(copies))


class Packing(NamedTuple):
    """How the kernels compute *packed* feedback, which is feedback as one number.

    A win is `win`, which is the largest. Any other feedback is the sum of the terms below.
    """

    win: int
    per_in_place: int = 0
    """This is added for each symbol in place."""
    per_shared: int = 0
    """This is added for each symbol that the codes share, wherever it stands."""
    by_marks: bool = False
    """If this is true, the marks are the digits of a number in base 3, and nothing is added."""
    pairs: Array = np.zeros((0, 0, 0), np.int64)
    """[position, played, hidden] is added for each position. No other term goes with it."""

    @property
    def is_symmetric(self) -> bool:
        """Whether the secret and the probe may be exchanged."""
        return not self.by_marks and not len(self.pairs)

    @property
    def fits_a_byte(self) -> bool:
        """Whether 64 probes can be scored at once, with a byte for each."""
        return self.win < 256 and self.terms <= _MOST_TERMS

    @property
    def terms(self) -> int:
        """The number of `pairs` that one probe can take, which is its positions times symbols."""
        return int(self.pairs.shape[0] * self.pairs.shape[2])

    @property
    def is_wide(self) -> bool:
        """Whether 64 probes can be scored at once with two bytes each, as 6 to 8 marks can."""
        return self.by_marks and 256 <= self.win < 3**8

    @property
    def is_vectorised(self) -> bool:
        return self.fits_a_byte or self.is_wide


class FeedbackRule(ABC):
    """All that is particular to one kind of feedback."""

    fields: ClassVar[tuple[str, ...]]
    """The fields of a Feedback that a player gives."""
    tells_win: bool = True
    """If this is false, another secret can give the feedback of a win, and `won` tells which."""
    tells_in_place: bool = True
    """Whether the feedback says how many symbols are in place."""
    gives_hints: ClassVar[bool] = False
    """Whether a row's conditions on single statements are hints that hard mode must reuse."""
    may_rename_symbols: bool = True
    """Whether renaming the symbols of both codes keeps a probe's parts as they are."""
    may_move_positions: bool = True
    """Whether moving the positions of both codes keeps a probe's parts as they are."""
    needs_relaxation: ClassVar[bool] = False
    """Whether rows tell so little that CP-SAT needs its linear relaxation, and a long budget."""
    variants: ClassVar[Mapping[Fault, tuple[Variant, ...]]] = {}
    """The known wrong ways of giving this feedback."""
    marker_uses: ClassVar[tuple[MarkerUse, ...]] = ()
    """Each of these is one more wrong way for every symbol that could be the marker."""

    @abstractmethod
    def compare(self, secret: Code, probe: Code) -> Feedback:
        """Give the feedback, apart from `won`, in the plainest way. This is the specification."""

    @abstractmethod
    def encode(self, probe: Code, feedback: Feedback) -> Iterable[Condition]:
        """Give the conditions that a secret meets just when `compare` agrees with this feedback."""

    @abstractmethod
    def packing(self, length: int, alphabet_size: int) -> Packing:
        """Tell the kernels how to compute the packed feedback."""

    @abstractmethod
    def number(self, feedback: Feedback, length: int) -> int:
        """Pack the feedback as the kernels do, or give -1 if no secret can give it."""

    @abstractmethod
    def form(self, length: int) -> str:
        """Say how the feedback is written, for a message that refuses another form."""

    @abstractmethod
    def describe(self, length: int) -> FeedbackDescription:
        """Say what the feedback is made of, for people and for fronts."""

    @abstractmethod
    def from_text(self, plain: str, length: int, given: object) -> Feedback:
        """Read text in small letters, with spaces for punctuation. Errors show `given`."""

    @abstractmethod
    def from_numbers(self, numbers: Sequence[object], length: int, given: object) -> Feedback:
        """Read a list of numbers. Errors show `given`."""

    @abstractmethod
    def checked(self, feedback: Feedback, length: int) -> Feedback:
        """Refuse a Feedback that is of another kind or is not whole."""

    @abstractmethod
    def every_feedback(self, length: int) -> Iterable[Feedback]:
        """Give each whole feedback that a game could display, whether or not a secret gives it."""

    def outcomes(self, length: int, alphabet_size: int) -> Sequence[int]:
        """List the packed feedbacks that can occur, in order. A few more do no harm."""
        return range(self.packing(length, alphabet_size).win + 1)

    def why_impossible(
        self, probe: Code, feedback: Feedback, alphabet: Sequence[str], is_distinct: bool
    ) -> str | None:
        """Say why no secret at all gives the row, if one sentence can. None proves nothing."""
        return None

    # The rest serves every kind as it is.

    def feedback(self, secret: Code, probe: Code) -> Feedback:
        """Give the feedback that a game shows, with `won` where the rest cannot tell a win."""
        return self._with_won(self.compare(secret, probe), secret, probe)

    def variants_over(self, alphabet_size: int) -> dict[Fault, Sequence[Variant | Marker]]:
        """Give all the known wrong ways, with each symbol as the marker."""
        markers = [Marker(use, s) for use in self.marker_uses for s in range(alphabet_size)]
        return {**self.variants, **({Fault.MARKER_IS_A_SYMBOL: markers} if markers else {})}

    def faulty_feedback(self, variant: Variant | Marker, secret: Code, probe: Code) -> Feedback:
        """Give the feedback that a game with the faulty variant shows."""
        return self._with_won(misreport(variant, self.fields, secret, probe), secret, probe)

    def read(self, value: FeedbackInput, length: int) -> Feedback:
        """Read feedback as people give it. It must be whole, but it need not be possible."""
        if isinstance(value, Feedback):
            if value.values and "values" not in self.fields:
                problem = f"they are for custom feedback; this game's is {self.form(length)}"
                raise InputError(problem, "values")
            won = None if value.won is None else read_flag(value.won)
            return replace(self.checked(value, length), won=won, sentence=value.sentence)
        if not isinstance(value, str):
            is_one = isinstance(value, Integral)
            numbers = [value] if is_one else read_list(value, "numbers, nor text")
            if any(isinstance(each, str) for each in numbers[:MAX_TYPED]):
                return self.from_items(numbers[:MAX_TYPED], length)
            return self.from_numbers(numbers, length, value)
        if not (plain := plain_text(read_text(value, MAX_TYPED))):
            raise InputError(f"{show(value)} is empty; this game's feedback is {self.form(length)}")
        return self.from_plain(plain, length, value)

    def from_items(self, items: Sequence[object], length: int) -> Feedback:
        """Read a list that holds text. Items that are not one mark or count each are its words."""
        return self.read(" ".join("?" if x is Mark.UNKNOWN else str(x) for x in items), length)

    def from_plain(self, plain: str, length: int, given: object) -> Feedback:
        """Read text as `from_text` does, but it may end in `won` or `not-won`."""
        if said := _WON.search(plain):
            return replace(self.from_text(plain[: said.start()], length, given), won=not said[1])
        return self.from_text(plain, length, given)

    def settle(
        self, probe: Code, feedback: Feedback, is_last: bool, may_lie: bool = False
    ) -> Feedback:
        """Check `won` against the rest of a row, and keep it only where it is needed.

        If it is needed and was not given, only a notebook's last row is taken to have won.
        """
        is_sure = self.tells_win and not may_lie
        if is_sure and feedback.won is None and not is_partial(feedback):
            return feedback
        bare = replace(feedback, won=None)
        win = self.compare(probe, probe)
        # A row with a `?` is a win only if it says so, or if it has every symbol in place.
        if agrees(win, bare) and (feedback.won or bare.in_place == len(probe)):
            bare = win
        if bare == win and not is_sure:
            return replace(bare, won=is_last if feedback.won is None else feedback.won)
        if may_lie and feedback.won:
            return feedback
        if feedback.won not in (None, bare == win):
            verdict = "always" if bare == win else "never"
            raise InputError(f"the feedback {bare} is {verdict} a win; correct either one", "won")
        return bare

    def not_of_kind(self, given: object, length: int) -> InputError:
        """Give the error for input that is not this kind of feedback."""
        form = self.form(length)
        return InputError(f"{show(given)} is not this game's feedback, which is {form}")

    def _with_won(self, feedback: Feedback, secret: Code, probe: Code) -> Feedback:
        """Set `won` on feedback that looks like a win, if this kind cannot tell one."""
        if self.tells_win or not self.looks_won(probe, feedback):
            return feedback
        return replace(feedback, won=tuple(secret) == tuple(probe))

    def looks_won(self, probe: Code, feedback: Feedback) -> bool:
        """Say whether the counts or marks are those of a win."""
        return replace(feedback, won=None) == self.compare(probe, probe)
