"""The sizes past which input is refused at once."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """`max_words` bounds a list's secrets and extra probes together, and likewise a notebook's
    rejected and known words.

    `max_proof_work` ends a search at the highest effort. Its unit is about a second of one core.
    """

    max_length: int = 32
    max_alphabet_size: int = 64
    max_rows: int = 256
    max_words: int = 200_000
    max_word_length: int = 16
    max_suggestions: int = 100
    max_page_size: int = 10_000
    max_proof_work: int = 120
    max_message_bytes: int = 16 * 2**20
