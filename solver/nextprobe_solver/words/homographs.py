"""Chooses one spelling for each code, where a game's rules make different words read alike."""

import sys

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.base.codes import Codes, sortable
from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.spelling import ListedSpellings, Spelling

_MERGES_SHOWN = 3


def merge_homographs(
    words: list[str],
    codes: Codes,
    weights: NDArray[np.float64],
    alphabet: tuple[str, ...],
    spelling: Spelling,
) -> tuple[NDArray[np.float64], ListedSpellings, list[str]]:
    """Give the summed weight of each secret's code, the codes' spellings, and any warning.

    `words` are in capitals, and start with the secrets, which have the `weights`. A code is spelled
    as its heaviest word, or as the first of equals.
    """
    if weights.max() > 1e100:  # They are rescaled, so that the sums stay finite.
        weights = np.maximum(weights / weights.max(), sys.float_info.min)
    word_weights = np.pad(weights, (0, len(words) - len(weights)))
    places = np.unique(sortable(codes), return_inverse=True)[1].tolist()
    sums = np.zeros(len(words))
    chosen = dict[int, int]()
    merged = dict[str, str]()
    for index in np.argsort(-word_weights, kind="stable").tolist():
        word = words[index]
        best = chosen.setdefault(places[index], index)
        if best == index or (word != words[best] and word not in merged):
            sums[places[index]] += word_weights[index]
            if best != index:
                merged[word] = words[best]

    is_lower_case = "".join(alphabet).islower()
    rows = codes.tolist()
    spellings = {}
    for index in chosen.values():
        plain = "".join([alphabet[symbol] for symbol in rows[index]])
        if plain != (word := spelling.lower(words[index]) if is_lower_case else words[index]):
            spellings[plain] = word
    return sums[places[: len(weights)]], ListedSpellings.of(spellings), _warnings(merged)


def _warnings(merged: dict[str, str]) -> list[str]:
    if not merged:
        return []
    shown = [f"{word} as {kept}" for word, kept in list(merged.items())[:_MERGES_SHOWN]]
    more = ", and so on" if len(merged) > _MERGES_SHOWN else ""
    return [
        f"Words with the same symbols count as one, which merges {counted(len(merged), 'word')}: "
        f"{', '.join(shown)}{more}."
    ]
