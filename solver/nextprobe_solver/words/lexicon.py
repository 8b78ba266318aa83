"""The built-in English words, with their chances of being in a game's dictionary."""

import gzip
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from nextprobe_solver.base.codes import Codes
from nextprobe_solver.words.word_arrays import Chances

LENGTHS = range(4, 9)

_HEAD = ["# format 1", "word narrow wide accepted"]


class Lexicon(NamedTuple):
    """Read-only. The words are sorted, with the symbols 0 to 25 for A to Z."""

    words: Codes
    narrow: Chances
    """That the word is in a narrow dictionary."""
    wide: Chances
    """That it is among the secrets of a wide one."""
    accepted: Chances
    """That a wide one takes it as a probe."""


@cache
def read_lexicon(length: int) -> Lexicon:
    file = resources.files("nextprobe_seeds") / "words" / f"english-{length}.tsv.gz"
    lines = gzip.decompress(file.read_bytes()).decode().splitlines()
    if [" ".join(line.split()) for line in lines[:2]] != _HEAD:
        raise ValueError(f"{file} is not a lexicon in this release's format")
    table = np.loadtxt(lines[2:], f"S{length},f8,f8,f8", delimiter="\t", unpack=True)
    words, *chances = map(np.ascontiguousarray, table)
    lexicon = Lexicon(words.view(np.uint8).reshape(-1, length) - ord("a"), *chances)
    for array in lexicon:
        array.flags.writeable = False
    return lexicon
