"""Readers of the public sources, and what they say of each word."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

PLAIN = re.compile("[a-z]+")
ACCENT = re.compile("[\u0300-\u036f]")
# WordNet's files of animals, artifacts, the body, food, natural objects, plants and substances.
CONCRETE_FILES = {"05", "06", "08", "13", "17", "20", "27"}
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")


@dataclass(frozen=True)
class Scowl:
    """The lowest level of each word, in lower case: 10 is commonest and 95 rarest."""

    words: dict[str, int]
    names: dict[str, int]
    """Capitalized words, abbreviations and the like."""
    american: dict[str, int]
    """The words that are standard American spellings."""


@dataclass(frozen=True)
class WordNet:
    senses: Counter[str]
    """How many senses each headword has."""
    uses: Counter[str]
    """How often each headword occurs in WordNet's tagged texts."""
    concrete: frozenset[str]
    """Nouns whose first sense is a thing that one can touch."""


@dataclass(frozen=True)
class Sources:
    scowl: Scowl
    wordnet: WordNet
    ranks: dict[str, dict[str, int]]
    """By tokenizer, the rank of each whole word in its vocabulary, from 1 for the commonest."""
    familiar: Mapping[str, int] = field(default_factory=dict)
    """How many of six model-written lists of common five-letter words hold each word."""


def read_familiar() -> dict[str, int]:
    lines = Path(__file__).with_name("familiar.tsv").read_text("utf-8").splitlines()[1:]
    return {word: int(count) for word, count in map(str.split, lines)}


def read_scowl(folder: Path) -> Scowl:
    scowl = Scowl({}, {}, {})
    for path in sorted(folder.iterdir(), key=lambda path: int(path.suffix[1:])):
        spelling, kind = path.stem.split("-", 1)
        tables = [scowl.words if kind in ("words", "hacker") else scowl.names]
        if kind == "words" and spelling in ("english", "american"):
            tables.append(scowl.american)
        text = ACCENT.sub("", unicodedata.normalize("NFD", path.read_text("utf-8").lower()))
        for word in filter(PLAIN.fullmatch, text.split()):
            for table in tables:
                table.setdefault(word, int(path.suffix[1:]))
    return scowl


def read_wordnet(folder: Path) -> WordNet:
    def records(name: str) -> list[list[str]]:
        lines = (folder / name).read_text("utf-8").splitlines()
        return [line.split() for line in lines if not line.startswith(" ")]

    senses: Counter[str] = Counter()
    for part in PARTS_OF_SPEECH:
        for word, _, count, *_ in records(f"index.{part}"):
            senses[word] += int(count)
    uses: Counter[str] = Counter()
    for key, _, count in records("cntlist.rev"):
        uses[key.partition("%")[0]] += int(count)
    things = {offset for offset, file, *_ in records("data.noun") if file in CONCRETE_FILES}
    # An index row ends with the offsets of its senses, the commonest first.
    concrete = {row[0] for row in records("index.noun") if row[-int(row[2])] in things}
    return WordNet(senses, uses, frozenset(concrete))


def read_ranks(folder: Path) -> dict[str, dict[str, int]]:
    def text(name: str) -> str:
        return (folder / name).read_text("utf-8")

    pieces = json.loads(text("t5-small/tokenizer.json"))["model"]["vocab"]
    tokens = json.loads(text("gpt2/vocab.json"))
    return {
        "t5": ranked((piece for piece, _ in sorted(pieces, key=lambda p: -p[1])), "▁"),
        "gpt2": ranked(sorted(tokens, key=tokens.get), "Ġ"),
        "bert": ranked(text("bert-base-uncased/vocab.txt").split(), ""),
    }


def ranked(tokens: Iterable[str], word_start: str) -> dict[str, int]:
    """Ranks the tokens that start a word; each tokenizer marks those in its own way."""
    pattern = re.compile(f"{word_start}([A-Za-z]{{2,}})")
    matches = filter(None, map(pattern.fullmatch, tokens))
    return {match[1]: rank for rank, match in enumerate(matches, 1)}
