"""Normalises typed text, so that it compares equal whatever its case or Unicode composition.

A `Spelling` adds what depends on a game's language, and is the one way from text to its symbols.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Self

MAX_TYPED = 2048
"""Longer text is never a code or a word, and normalising it could take quadratic time."""

_TURKISH_CAPITALS = {"i": "İ", "\u0131": "I"}
_TURKISH_SMALL = str.maketrans({big: small for small, big in _TURKISH_CAPITALS.items()})


def compose(text: str) -> str:
    return unicodedata.normalize("NFC", text) if len(text) <= MAX_TYPED else text


def fold(text: str) -> str:
    """Give the text in NFC and in capitals, except where a capital would split or merge letters."""
    if text.isascii() or len(text) > MAX_TYPED:
        return text.upper()
    return "".join(map(_fold_letter, compose(text)))


def lower(text: str) -> str:
    """Give the text in lower case, without changing its length."""
    small = text.lower()
    if len(small) == len(text):
        return small
    return "".join(_single(letter.lower(), letter) for letter in text)


def slug(text: str) -> str:
    """Normalise the name of a game or an option, so that `Word_Guess` becomes `word-guess`."""
    return re.sub(r"[\s_]+", "-", text.strip().lower())


def looks_turkish(texts: Iterable[str]) -> bool:
    return any("\u0131" in text or "İ" in compose(text) for text in texts if not text.isascii())


def splits_turkish_pair(alphabet: Iterable[str]) -> bool:
    """Say whether an alphabet names a Turkish i and its capital as two symbols."""
    names = set(alphabet)
    return any({*pair} <= names for pair in _TURKISH_CAPITALS.items())


@dataclass(frozen=True)
class ListedSpellings:
    """This maps words in an alphabet's names to a list's own spelling of them.

    Caches keep it in their keys, so it is one string: sorted records of the same width.
    """

    records: str = field(default="", repr=False)
    width: int = 1

    @classmethod
    def of(cls, spellings: Mapping[str, str]) -> Self:
        records = sorted(f"{plain} {written}" for plain, written in spellings.items())
        width = max(map(len, records), default=1)
        return cls("".join(record.ljust(width) for record in records), width)

    def spell(self, plain: str) -> str:
        if not self.records:
            return plain
        starts = range(0, len(self.records), self.width)
        found = self._record(self.width * bisect_left(starts, plain, key=self._record)).split()
        return found[1] if found and found[0] == plain else plain

    def _record(self, start: int) -> str:
        return self.records[start : start + self.width]


@dataclass(frozen=True)
class Spelling:
    """A game's spelling says which characters stand for the same symbol.

    Two texts name the same symbols if they have the same `key`.
    """

    is_turkish: bool = False
    """Whether I is the capital of the dotless i, and İ that of i."""
    ignore_accents: bool = False
    same_symbols: tuple[str, ...] = ()
    named: frozenset[str] = frozenset()
    """These are the alphabet's own letters, which keep their accents."""

    @staticmethod
    @lru_cache(maxsize=64)
    def of(
        alphabet: tuple[str, ...], ignore_accents: bool = False, same_symbols: tuple[str, ...] = ()
    ) -> "Spelling":
        """Give the spelling of these rules. An empty alphabet is one that a list will supply."""
        is_turkish = looks_turkish(alphabet + same_symbols) and not splits_turkish_pair(alphabet)
        letters = "".join(map(Spelling(is_turkish).capitals, alphabet))
        return Spelling(is_turkish, ignore_accents, same_symbols, frozenset(letters))

    def for_words(self, words: Iterable[str]) -> Self:
        """Follow the case of a Turkish list, unless the alphabet has no room for its letters."""
        has_room = not self.named or (self.ignore_accents and not self.named & {"\u0131", "İ"})
        return replace(self, is_turkish=True) if has_room and looks_turkish(words) else self

    @property
    def merges_letters(self) -> bool:
        return self.ignore_accents or bool(self.same_symbols)

    def capitals(self, text: str) -> str:
        return self.all_capitals([text])[0]

    def all_capitals(self, texts: Iterable[str]) -> list[str]:
        return _by_letter(self._capital, texts)

    def lower(self, text: str) -> str:
        return lower(text.translate(_TURKISH_SMALL) if self.is_turkish else text)

    def key(self, text: str) -> str:
        return self.keys([text])[0] if self.is_turkish or self.merges_letters else fold(text)

    def keys(self, texts: Iterable[str]) -> list[str]:
        return _by_letter(self._key, texts)

    def distinct(self, names: Sequence[str]) -> tuple[str, ...]:
        """Keep the first name of each symbol."""
        firsts: dict[str, str] = {}
        for key, name in zip(self.keys(names), names, strict=True):
            firsts.setdefault(key, name)
        return tuple(firsts.values())

    def symbols(
        self, alphabet: Sequence[str], aliases: Iterable[tuple[str, int]] = ()
    ) -> dict[str, int]:
        """Map the key of each name and alias to its symbol."""
        names = [*aliases, *((name, symbol) for symbol, name in enumerate(alphabet))]
        # A longer name need not be Turkish because the game is, so it keeps the usual case too.
        cases = (fold, lower) if self.is_turkish else ()
        usual = [(case(name), symbol) for name, symbol in names if name[1:] for case in cases]
        return {self.key(name): symbol for name, symbol in usual + names}

    def _capital(self, letter: str) -> str:
        return (self.is_turkish and _TURKISH_CAPITALS.get(letter)) or _fold_letter(letter)

    def _key(self, letter: str) -> str:
        plain = self._plain(letter)
        return self._first_of_group.get(plain, plain)

    def _plain(self, letter: str) -> str:
        """Give the capital, without any accent that is ignored. A lone accent gives nothing."""
        capital = self._capital(letter)
        if not self.ignore_accents or capital in self.named:
            return capital
        if _is_accent(capital):
            return ""
        base, *marks = list(unicodedata.normalize("NFD", capital.replace("\u0131", "I")))
        if not base.isalpha() or not all(map(_is_accent, marks)):
            return capital
        # An alphabet may name a letter with one of two accents, as the Vietnamese Â is in Ấ.
        partly = (fold(base + mark) for mark in marks)
        return next((each for each in partly if each in self.named), self._capital(base))

    @cached_property
    def _first_of_group(self) -> dict[str, str]:
        """Groups that share a letter are one group."""
        first: dict[str, str] = {}
        for group in _by_letter(self._plain, self.same_symbols):
            heads = [first.setdefault(letter, letter) for letter in group]
            joined = set(heads)
            first = {each: heads[0] if head in joined else head for each, head in first.items()}
        return first


def _by_letter(change: Callable[[str], str], texts: Iterable[str]) -> list[str]:
    composed = list(map(compose, texts))
    table = {ord(letter): change(letter) for letter in set("".join(composed))}
    return [text.translate(table) for text in composed]


def _is_accent(char: str) -> bool:
    """Hebrew and Arabic vowel points count. The marks of kana and of Indic scripts do not."""
    place = unicodedata.combining(char)
    return 10 <= place <= 35 or place >= 200


@lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    """Capitalise a letter if that loses nothing. ß (SS) and the dotless i (I) stay small."""
    small = _single(letter.casefold(), letter.lower(), letter)
    capital = _single(small.upper(), small)
    return capital if capital.casefold() == small else small


def _single(*spellings: str) -> str:
    return next(spelling for spelling in spellings if len(spelling) == 1)


def are_letters(alphabet: Iterable[str]) -> bool:
    """Say whether a message may call the symbols letters. A combining mark counts as one."""
    return all(unicodedata.category(name[0])[0] in "LM" for name in alphabet)
