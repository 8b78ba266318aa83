"""Finds the lexicon's offensive words in any game of words, whether its list is known or not."""

import numpy as np
from numpy.typing import NDArray

from nextprobe_solver.base.codes import NO_SYMBOL, Codes, are_among
from nextprobe_solver.base.spelling import fold
from nextprobe_solver.model.rules import Rules
from nextprobe_solver.words.dictionaries import LENGTHS, read_lexicon
from nextprobe_solver.words.spelling import latin_alphabet


def are_offensive(rules: Rules, codes: Codes) -> NDArray[np.bool_]:
    """Say of each code whether it spells an offensive English word of the lexicon."""
    letters = {letter: index for index, letter in enumerate(latin_alphabet())}
    table = np.array([letters.get(fold(name), NO_SYMBOL) for name in rules.alphabet], np.uint8)
    if not rules.words or rules.length not in LENGTHS or (table == NO_SYMBOL).all():
        return np.zeros(len(codes), np.bool_)
    return are_among(read_lexicon(rules.length).offensive, table[codes])
