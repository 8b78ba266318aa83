"""A message marks the phrases that name a field, so that a front can put its own name there.

The text reads as it stands for a caller who sends the fields themselves.
"""

from collections.abc import Iterable
from typing import NamedTuple


class Phrase(NamedTuple):
    """A phrase is a piece of a message."""

    text: str
    field: str = ""
    """The text names this field, which is given by the end of its path, as `lies.marks_per_row`."""
    value: str = ""
    """The text says to set the field to this value."""
    is_offer: bool = False
    """The text is part of a sentence that offers a way to go on."""


class Phrased(str):
    """This text knows its phrases. Any other operation than `phrased` and `joined` drops them."""

    phrases: tuple[Phrase, ...] = ()


def named(field: str, text: str = "") -> Phrase:
    """Name a field, by its path unless a text is given."""
    return Phrase(text or field, field)


def setting(field: str, value: object) -> Phrase:
    """Tell the reader to give a field a value."""
    return Phrase(f"set {field} to {value}", field, str(value))


def phrased(*parts: str | Phrase) -> str:
    """Put texts and phrases end to end. The result is plain text if none of them names a field."""
    phrases = tuple(phrase for part in parts for phrase in phrases_of(part))
    text = "".join(phrase.text for phrase in phrases)
    if not any(phrase.field for phrase in phrases):
        return text
    whole = Phrased(text)
    whole.phrases = phrases
    return whole


def joined(separator: str, parts: Iterable[str | Phrase]) -> str:
    """Join as `str.join` does, and keep the phrases."""
    separated = [each for part in parts for each in (separator, part)]
    return phrased(*separated[1:])


def phrases_of(text: str | Phrase) -> tuple[Phrase, ...]:
    """Give the phrases of a text, of which a plain one has only itself."""
    if isinstance(text, Phrase):
        return (text,)
    return text.phrases if isinstance(text, Phrased) else (Phrase(text),)
