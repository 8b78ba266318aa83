"""The candidates that an engine found, which every question and every strategy works from."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.base.codes import (
    Array,
    Code,
    Codes,
    as_code,
    as_packed,
    is_listed,
    places_in,
)
from nextprobe_solver.model.answers import Count, Engine, Precision
from nextprobe_solver.model.notebook import Notebook


@dataclass(frozen=True, eq=False)
class CandidatePool:
    """All the candidates of a notebook, or some of them."""

    codes: Codes
    """They are in order, and packed."""
    weights: NDArray[np.float64] | None = None
    engine: Engine = Engine.TABLE
    is_complete: bool = True
    is_prefix: bool = True
    """Whether no candidate comes before the last of `codes` without being among them."""
    estimated_total: float | None = None
    """The estimated number of candidates, if `codes` is a near-uniform sample."""
    nearest: Codes | None = None
    """The codes that came nearest to fitting, if the sampler looked for candidates."""
    are_candidates: bool = True
    """This is false for stand-ins: words of the wider list, or codes that nearly fit."""
    unsampled_bits: float | None = None
    """The entropy of the secret among all the candidates, if `codes` is a priority sample."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "codes", as_packed(self.codes))

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def is_priority_sample(self) -> bool:
        """Whether it holds the heavy candidates, and light ones whose weights stand for more."""
        return self.unsampled_bits is not None

    @property
    def bits(self) -> float:
        """The entropy of the secret, were it one of the pool."""
        if self.weights is None:
            return math.log2(len(self))
        chances = self.weights / self.weights.sum()
        chances = chances[chances > 0]
        return float(-(chances * np.log2(chances)).sum())

    @property
    def bits_of_all(self) -> float:
        """The entropy of the secret among all the candidates that the pool stands for."""
        if self.unsampled_bits is not None:
            return self.unsampled_bits
        return self.bits + math.log2((self.estimated_total or len(self)) / len(self))

    def code(self, index: int) -> Code:
        return as_code(self.codes[index])

    @cached_property
    def exact_weights(self) -> Array:
        """The smallest whole numbers that have exactly the ratios of the weights.

        Unless all are alike, they are Python integers, which may be of any size.
        """
        if self.weights is None:
            return np.ones(len(self), np.int64)
        ratios = [weight.as_integer_ratio() for weight in self.weights.tolist()]
        common = max(denominator for _, denominator in ratios)  # Each is a power of two.
        whole = [numerator * (common // denominator) for numerator, denominator in ratios]
        return np.asarray(np.array(whole, object) // math.gcd(*whole))

    def mean(self, figures: Array) -> Fraction:
        """Average whole numbers, one for each code, by the weights and with no rounding."""
        if self.weights is None:
            return Fraction(int(np.add.reduce(figures, dtype=np.int64)), len(figures))
        different = np.unique(figures[figures != 0]).tolist()
        terms = (figure * _exact_sum(self.weights[figures == figure]) for figure in different)
        return sum(terms, Fraction()) / self._total_weight

    def chance_of(self, code: Code) -> Fraction:
        """Give the code's exact share of the pool's weight."""
        if not is_listed(self.codes, code):
            return Fraction()
        place = places_in(self.codes, np.array([code], np.uint8))[0]
        return Fraction(1 if self.weights is None else self.weights[place]) / self._total_weight

    @cached_property
    def _total_weight(self) -> Fraction:
        return Fraction(len(self)) if self.weights is None else _exact_sum(self.weights)

    def count(self, notebook: Notebook) -> Count:
        """Count all the notebook's candidates, exactly if that can be done."""
        if not self.is_complete and not notebook.clues and not notebook.rules.secret_constraints:
            total = notebook.rules.secret_count
            return Count(float(total), Precision.EXACT if total <= 2**53 else Precision.ESTIMATE)
        return self.scaled(len(self))

    def scaled(self, size: int) -> Count:
        """Estimate the size of a part among all the candidates, from its size in this pool."""
        if self.is_complete:
            return Count(size)
        if self.estimated_total:
            whole = self.estimated_total * (size / len(self) if size < len(self) else 1)
            return Count(float(f"{whole:.3g}") // 1, Precision.ESTIMATE)
        return Count(size, Precision.AT_LEAST)

    def subset(self, chosen: Array) -> "CandidatePool":
        """Keep the candidates at some rising indices, as if they were all that there is."""
        weights = None if self.weights is None else self.weights[chosen]
        return replace(self, codes=self.codes[chosen], weights=weights)

    def thinned(self, size: int) -> "CandidatePool":
        """Draw a uniform sample of up to that size, which stands for all the candidates."""
        chosen = np.unique(np.random.default_rng(0).integers(len(self), size=size))
        return self._represented_by(self.subset(chosen))

    def thinned_by_weight(self, size: int) -> "CandidatePool":
        """Draw a priority sample of that size, which stands for all the candidates."""
        return replace(self._represented_by(self.sample(size)), unsampled_bits=self.bits_of_all)

    def _represented_by(self, sample: "CandidatePool") -> "CandidatePool":
        """Mark a sample of this pool as standing for all its candidates."""
        total = len(self) if self.is_complete else self.estimated_total
        return replace(sample, is_complete=False, is_prefix=False, estimated_total=total)

    def sample(self, size: int) -> "CandidatePool":
        """Draw a subset. With weights it is a priority sample, which keeps the heavy codes."""
        rng = np.random.default_rng(0)
        if len(self) <= size:
            return self
        if self.weights is None:
            return self.subset(np.sort(rng.choice(len(self), size, replace=False)))
        priorities = self.weights / (1 - rng.random(len(self)))
        order = np.argsort(-priorities, kind="stable")
        raised = replace(self, weights=np.maximum(self.weights, priorities[order[size]]))
        return raised.subset(np.sort(order[:size]))


def product_of(counts: Sequence[Count]) -> Count:
    """Count the combinations of several boards' candidates."""
    total = min(math.prod(int(count.value) for count in counts), int(sys.float_info.max))
    precisions = {count.precision for count in counts if total or not count.value}
    if Precision.AT_LEAST in precisions:
        return Count(float(total), Precision.AT_LEAST)
    is_exact = Precision.ESTIMATE not in precisions and total <= 2**53
    return Count(float(total), Precision.EXACT if is_exact else Precision.ESTIMATE)


def _exact_sum(weights: Array) -> Fraction:
    """Add up doubles with no rounding. Each pass of `fsum` finds what the earlier ones lost."""
    terms = weights.tolist()
    total = Fraction()
    while rounded := math.fsum(terms):
        total += Fraction(rounded)
        terms.append(-rounded)
    return total
