"""Which words the lexicon holds, and its files."""

import gzip
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from derive_lexicon.chances import Chances, Signals, bars_for, chances
from derive_lexicon.signals import signals
from derive_lexicon.sources import Sources

# By length, the rarest SCOWL level of the words and of the names.
RAREST = {4: (95, 70), 5: (95, 70), 6: (80, 60), 7: (70, 60), 8: (70, 60)}
USUAL_LENGTH = 5


def lexicon(length: int, sources: Sources) -> dict[str, Signals]:
    tables = zip((sources.scowl.words, sources.scowl.names), RAREST[length], strict=True)
    words = {
        word
        for levels, rarest in tables
        for word, level in levels.items()
        if len(word) == length and level <= rarest
    }
    return {word: signals(word, sources) for word in sorted(words)}


def write_files(sources: Sources, folder: Path) -> None:
    # Only five-letter words are labelled, so the other lengths get the bars that suit no labels.
    usual, other = (
        bars_for(lexicon(USUAL_LENGTH, s)) for s in (sources, replace(sources, familiar={}))
    )
    for length in RAREST:
        bars = usual if length == USUAL_LENGTH else other
        rows = {word: chances(found, bars) for word, found in lexicon(length, sources).items()}
        (folder / f"english-{length}.tsv.gz").write_bytes(packed(rows))


def packed(rows: Mapping[str, Chances]) -> bytes:
    lines = ["# format 1", "\t".join(["word", *Chances._fields])]
    lines += ["\t".join([word, *map(rounded, row)]) for word, row in rows.items()]
    return gzip.compress("\n".join([*lines, ""]).encode(), mtime=0)


def rounded(chance: float) -> str:
    """A third digit matters only where it tells how far a chance is from certainty."""
    return f"{chance:.3g}" if chance > 0.9 else f"{chance:.2g}"
