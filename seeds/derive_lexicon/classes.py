"""Which words are standard, and which of those are familiar."""

from enum import StrEnum

from derive_lexicon.inflections import inflections
from derive_lexicon.signals import GAME_LEVEL, UNLISTED, is_current, is_name, level_of
from derive_lexicon.sources import Sources

COMMON_LEVEL = 50
FAMILIAR_COUNTS = {35: 100, 50: 250, 60: 500}
"""By level, how often the subtitles must hold a word for it to be familiar."""


class WordClass(StrEnum):
    FAMILIAR = "F"
    STANDARD = "S"
    OFFENSIVE = "O"
    OTHER = "-"


def class_of(word: str, sources: Sources) -> WordClass:
    """Give the class of a word that is not offensive."""
    if not is_standard(word, sources):
        return WordClass.OTHER
    return WordClass.FAMILIAR if is_familiar(word, sources) else WordClass.STANDARD


def is_standard(word: str, sources: Sources) -> bool:
    """Whether two sources agree that it is a word, of the kind that word games take."""
    is_listed = sources.scowl.words.get(word, UNLISTED) <= GAME_LEVEL or is_current(word, sources)
    return is_listed and is_confirmed(word, sources)


def is_confirmed(word: str, sources: Sources) -> bool:
    """Whether the word game takes it, or it is a form of a common word that the game has missed.

    The game's list lacks the newest words, such as EMOJI, and those that a filter took for bad.
    """
    if word in sources.game_words:
        return True
    if sources.scowl.american.get(word, UNLISTED) > COMMON_LEVEL:
        return False
    beginnings = (word[:end] for end in range(max(3, len(word) - 4), len(word)))
    stems = {start + ending for start in beginnings for ending in ("", "e", "y")}
    stems = {word} | {stem for stem in stems if word in inflections(stem)}
    return any(is_common_headword(stem, sources) for stem in stems)


def is_common_headword(word: str, sources: Sources) -> bool:
    """Whether it is common, and is in WordNet or has a form in -s, unlike VERSA and OUTTA."""
    levels = sources.scowl.american
    if (level := levels.get(word, UNLISTED)) > COMMON_LEVEL:
        return False
    if word in sources.wordnet.senses and level <= sources.scowl.names.get(word, UNLISTED):
        return True
    forms = (form for form in inflections(word) if form.endswith("s"))
    return any(levels.get(form, UNLISTED) <= COMMON_LEVEL for form in forms)


def is_familiar(word: str, sources: Sources) -> bool:
    """Whether a standard word is often spoken or written."""
    level = level_of(word, sources)
    least = next((count for top, count in FAMILIAR_COUNTS.items() if level <= top), None)
    if least is None or is_name(word, sources.scowl):
        return False
    # The subtitles' counts ignore case, so they tell nothing of JENNY the donkey.
    is_counted = word in sources.spoken and sources.scowl.names.get(word, UNLISTED) >= level
    is_spoken = is_counted and sources.spoken[word] >= least
    is_written = word in sources.ranks["gpt2"] and (word in sources.ranks["bert"] or not is_counted)
    return is_spoken or is_written or word in sources.familiar
