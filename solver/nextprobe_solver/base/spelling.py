"""Comparing what people type: one spelling for each letter, whatever its case or composition."""

import re
import unicodedata
from functools import lru_cache

MAX_TYPED = 2048
"""No longer text is a code or a word, and normalising it could take quadratic time."""


def fold(text: str) -> str:
    """The text in NFC and, as far as that keeps every letter one letter of its own, in capitals."""
    if text.isascii() or len(text) > MAX_TYPED:
        return text.upper()
    return "".join(map(_fold_letter, unicodedata.normalize("NFC", text)))


def lower(text: str) -> str:
    """The text in small letters, with its length kept."""
    small = text.lower()
    if len(small) == len(text):
        return small
    return "".join(_single(letter.lower(), letter) for letter in text)


def slug(text: str) -> str:
    """The one spelling of a game's or an option's name: `Word_Guess` is `word-guess`."""
    return re.sub(r"[\s_]+", "-", text.strip().lower())


@lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    """The capital of ß is SS and that of the dotless i is I, so both stay small."""
    small = _single(letter.casefold(), letter.lower(), letter)
    capital = _single(small.upper(), small)
    return capital if capital.casefold() == small else small


def _single(*spellings: str) -> str:
    return next(spelling for spelling in spellings if len(spelling) == 1)
