"""The candidates' weights as whole numbers: exactly, or rounded to fit the kernels."""

import math

import numpy as np

from nextprobe_solver.table.compiler import Array


def exact_weights(weights: Array | None, count: int) -> Array:
    """Return the smallest whole numbers with exactly the same ratios.

    Unless all are alike, they are Python integers, which may be of any size.
    """
    if weights is None:
        return np.ones(count, np.int64)
    ratios = [weight.as_integer_ratio() for weight in weights.tolist()]
    common = max(denominator for _, denominator in ratios)  # Each is a power of two.
    whole = [numerator * (common // denominator) for numerator, denominator in ratios]
    return np.asarray(np.array(whole, object) // math.gcd(*whole))


def fitted(exact: Array, most: int) -> tuple[Array, bool]:
    """Scale exact weights down until they add up to about `most`, and say if that was needed.

    Each is rounded up, by less than 1, so that no candidate's weight becomes 0.
    """
    total = int(exact.sum())
    if total <= max(most, len(exact)):
        return exact.astype(np.int64), False
    return (-(-exact * most // total)).astype(np.int64), True
