"""The classes of a guessed dictionary's words, by which a player would tell them apart."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.base.codes import Codes, are_among


@dataclass(frozen=True, eq=False)
class WordClasses:
    """Four sets of words. Each array is sorted, read-only and free of repeats."""

    standard: Codes
    """A Wordle-like game is all but sure to accept these. Known words and extra probes are too."""
    familiar: Codes
    """An ordinary player knows these standard words, or has given them."""
    plausible: Codes
    """These standard words are common enough for the game to hide. None is offensive."""
    offensive: Codes
    """These stay candidates and legal probes, but are not dealt, and are a last resort."""

    def __post_init__(self) -> None:
        for array in self.arrays:
            array.flags.writeable = False

    @property
    def arrays(self) -> tuple[Codes, ...]:
        return self.standard, self.familiar, self.plausible, self.offensive

    def are_standard(self, codes: Codes) -> NDArray[np.bool_]:
        return are_among(self.standard, codes)

    def are_familiar(self, codes: Codes) -> NDArray[np.bool_]:
        return are_among(self.familiar, codes)

    def are_plausible(self, codes: Codes) -> NDArray[np.bool_]:
        return are_among(self.plausible, codes)

    def are_offensive(self, codes: Codes) -> NDArray[np.bool_]:
        return are_among(self.offensive, codes)
