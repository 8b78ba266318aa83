"""Arrays of codes."""

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.game.rules import Codes, Rules


def sortable(codes: Codes) -> NDArray[np.bytes_]:
    """Each code as one value that compares as the code does."""
    return np.ascontiguousarray(codes).view(f"S{codes.shape[1]}").ravel()


def places_in(ordered: Codes, codes: Codes) -> NDArray[np.intp]:
    """Where each code stands in an ordered array, or would."""
    return np.searchsorted(sortable(ordered), sortable(codes))


def are_distinct(codes: Codes) -> NDArray[np.bool_]:
    """Whether each code's symbols all differ."""
    return np.asarray(np.diff(np.sort(codes, axis=1), axis=1).all(axis=1))


def are_playable(rules: Rules, secrets: Codes) -> NDArray[np.bool_]:
    """Whether each secret is also a probe. One that is not can never be won."""
    if rules.distinct_probe_symbols and not rules.distinct_secret_symbols:
        return are_distinct(secrets)
    return np.ones(len(secrets), np.bool_)


def in_order(codes: Codes) -> Codes:
    """Sorted, each once. It is quick on runs that are sorted already."""
    values = np.sort(sortable(codes), kind="stable")
    is_first = np.ones(len(values), np.bool_)
    is_first[1:] = values[1:] != values[:-1]
    return values[is_first].view(np.uint8).reshape(-1, codes.shape[1])


def are_among(ordered: Codes, codes: Codes) -> NDArray[np.bool_]:
    """Whether each code is in an ordered array."""
    return np.searchsorted(sortable(ordered), sortable(codes), "right") > places_in(ordered, codes)
