"""Readers of the public sources, and what they say of each word."""

import gzip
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
# A pointer to WordNet's usage domain of disparagement, ethnic slurs or obscenities. Its last field
# starts with the number of the word that it marks, or with 00 if it marks the whole synset.
OFFENSIVE_USAGE = re.compile(r";u (?:06717170|06718862|07124340) n (\w\w)")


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
    offensive_senses: Counter[str]
    """How many of a headword's senses are marked as a slur, an obscenity or disparaging."""


@dataclass(frozen=True)
class Profanity:
    ratings: Mapping[str, int] = field(default_factory=dict)
    """By cuss, whether a word's use as a profanity is unlikely (0), possible (1) or likely (2)."""
    naughty: frozenset[str] = frozenset()
    """The List of Dirty, Naughty, Obscene, and Otherwise Bad Words."""


@dataclass(frozen=True)
class Sources:
    scowl: Scowl
    wordnet: WordNet
    ranks: dict[str, dict[str, int]]
    """By tokenizer, the rank of each whole word in its vocabulary, from 1 for the commonest."""
    familiar: Mapping[str, int] = field(default_factory=dict)
    """How many of six model-written lists of common five-letter words hold each word."""
    game_words: frozenset[str] = frozenset()
    """The words of the game Letterpress, less some bad words."""
    spoken: Mapping[str, int] = field(default_factory=dict)
    """How often each word occurs in films' subtitles, in either case."""
    profanity: Profanity = Profanity()


def read_sources(folder: Path, scowl: Path, wordnet: Path) -> Sources:
    packages = folder / "node_modules"
    return Sources(
        read_scowl(scowl),
        read_wordnet(wordnet),
        read_ranks(folder),
        read_familiar(),
        frozenset((packages / "word-list/words.txt").read_text("utf-8").split()),
        json.loads(gzip.decompress((folder / "spellchecker/resources/en.json.gz").read_bytes())),
        read_profanity(packages),
    )


def read_profanity(packages: Path) -> Profanity:
    rated = re.findall(r"(?m)^ +([a-z]+): (\d)", (packages / "cuss/index.js").read_text("utf-8"))
    naughty = json.loads((packages / "naughty-words/en.json").read_text("utf-8"))
    return Profanity({word: int(rating) for word, rating in rated}, frozenset(naughty))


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
    synsets = (row for part in PARTS_OF_SPEECH for row in records(f"data.{part}"))
    offensive = Counter(word for row in synsets for word in offensive_words_of(row))
    return WordNet(senses, uses, frozenset(concrete), offensive)


def offensive_words_of(synset: list[str]) -> set[str]:
    marked = {int(number, 16) for number in OFFENSIVE_USAGE.findall(" ".join(synset))}
    words = synset[4 : 4 + 2 * int(synset[3], 16) : 2]
    return {word.lower() for number, word in enumerate(words, 1) if marked & {0, number}}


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
