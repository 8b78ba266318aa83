"""Which words the lexicon holds, and its files."""

import gzip
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from derive_lexicon.chances import Bars, Chances, Signals, bars_for, chances
from derive_lexicon.classes import WordClass, class_of, is_confirmed
from derive_lexicon.offensive import offensive_words
from derive_lexicon.signals import is_current, signals
from derive_lexicon.sources import Sources

# By length, the rarest SCOWL level of the words and of the names.
RAREST = {4: (95, 70), 5: (95, 70), 6: (80, 60), 7: (70, 60), 8: (70, 60)}
USUAL_LENGTH = 5
"""Up to this length the lexicon holds all of the word game's words, and beyond it the current."""

Entry = tuple[Chances, WordClass]


def lexicon(length: int, sources: Sources) -> dict[str, Signals]:
    tables = zip((sources.scowl.words, sources.scowl.names), RAREST[length], strict=True)
    words = {
        word
        for levels, rarest in tables
        for word, level in levels.items()
        if len(word) == length and level <= rarest
    }
    words |= {
        word
        for word in sources.game_words
        if len(word) == length and (length <= USUAL_LENGTH or is_current(word, sources))
    }
    return {word: signals(word, sources) for word in sorted(words)}


def write_files(sources: Sources, folder: Path) -> None:
    # The weights were fitted to SCOWL's own words and levels, so the bars are set on those too.
    fitted = replace(sources, game_words=frozenset())
    # Only five-letter words are labelled, so the other lengths get the bars that suit no labels.
    usual, other = (
        bars_for(lexicon(USUAL_LENGTH, s)) for s in (fitted, replace(fitted, familiar={}))
    )
    offensive = offensive_words(sources)
    for length in RAREST:
        bars = usual if length == USUAL_LENGTH else other
        rows = {
            word: entry(word, found, bars, sources, is_offensive=word in offensive)
            for word, found in lexicon(length, sources).items()
        }
        (folder / f"english-{length}.tsv.gz").write_bytes(packed(rows))


def entry(word: str, found: Signals, bars: Bars, sources: Sources, *, is_offensive: bool) -> Entry:
    return (
        chances(found, bars, is_confirmed=is_confirmed(word, sources), is_offensive=is_offensive),
        WordClass.OFFENSIVE if is_offensive else class_of(word, sources),
    )


def packed(rows: Mapping[str, Entry]) -> bytes:
    lines = ["# format 2", "\t".join(["word", *Chances._fields, "class"])]
    lines += ["\t".join([word, *map(rounded, row), kind]) for word, (row, kind) in rows.items()]
    return gzip.compress("\n".join([*lines, ""]).encode(), mtime=0)


def rounded(chance: float) -> str:
    """A third digit matters only where it tells how far a chance is from certainty."""
    return f"{chance:.3g}" if chance > 0.9 else f"{chance:.2g}"
