"""Normalises typed text, so that it compares equal whatever its case or Unicode composition."""

import re
import unicodedata
from functools import lru_cache

MAX_TYPED = 2048
"""Longer text is never a code or a word, and normalising it could take quadratic time."""


def fold(text: str) -> str:
    """Give the text in NFC and in capitals, except where a capital would split or merge letters."""
    if text.isascii() or len(text) > MAX_TYPED:
        return text.upper()
    return "".join(map(_fold_letter, unicodedata.normalize("NFC", text)))


def lower(text: str) -> str:
    """Give the text in lower case, without changing its length."""
    small = text.lower()
    if len(small) == len(text):
        return small
    return "".join(_single(letter.lower(), letter) for letter in text)


def slug(text: str) -> str:
    """Normalise the name of a game or an option, so that `Word_Guess` becomes `word-guess`."""
    return re.sub(r"[\s_]+", "-", text.strip().lower())


@lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    """Capitalise a letter if that loses nothing. ß (SS) and the dotless i (I) stay small."""
    small = _single(letter.casefold(), letter.lower(), letter)
    capital = _single(small.upper(), small)
    return capital if capital.casefold() == small else small


def _single(*spellings: str) -> str:
    return next(spelling for spelling in spellings if len(spelling) == 1)
