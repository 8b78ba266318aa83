"""The clue that the secret is one of some codes."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from nextprobe_solver.base.codes import Array, Code, Codes, are_among, in_order, is_listed
from nextprobe_solver.feedback.faults import Statement
from nextprobe_solver.feedback.rule import Condition
from nextprobe_solver.model.clues import ClueEncoder


@dataclass(frozen=True)
class PossibleSecrets:
    """A clue that the code is in a list. Two are equal if they hold the same codes."""

    codes: Codes = field(compare=False, repr=False)
    """They are read-only, in order and free of repeats. The rules need not allow them."""
    digest: str

    is_linear = False

    @classmethod
    def of(cls, codes: Codes) -> Self:
        """Make the clue from codes in any order."""
        ordered = in_order(codes)
        ordered.flags.writeable = False
        return cls(ordered, hashlib.sha256(ordered.tobytes()).hexdigest())

    def admits(self, code: Code) -> bool:
        return is_listed(self.codes, code)

    def select(self, codes: Codes, among: Array) -> Array:
        return np.asarray(among[are_among(self.codes, codes[among])])

    def conditions(self) -> Iterable[Condition]:
        return ()

    def statements(self, model: ClueEncoder) -> Iterable[Statement]:
        return [model.is_one_of(self.codes)]

    def __str__(self) -> str:
        return f"one of {self.digest}"
