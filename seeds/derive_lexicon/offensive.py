"""Which words are slurs or obscenities, by the agreement of published lists.

No list will do alone: cuss rates SLAVE and WELFARE as likely profanities, and WordNet marks a sense
of QUEEN. So the better known a word is, the more evidence it takes.
"""

from derive_lexicon.inflections import inflections
from derive_lexicon.signals import UNLISTED, is_name
from derive_lexicon.sources import Sources

EVERYDAY_LEVEL = 35
KNOWN_LEVEL = 60
MANY_SENSES = 7
"""An everyday word with so many senses, none of them marked, is mainly innocent, as SNATCH is."""


def offensive_words(sources: Sources) -> set[str]:
    """Give the offensive words of every length, with their regular inflections."""
    profanity = sources.profanity
    listed = {*profanity.ratings, *profanity.naughty, *sources.wordnet.offensive_senses}
    words = {word for word in listed if is_offensive(word, sources)}
    stems = words - {form for word in words for form in inflections(word)}
    levels = sources.scowl.words
    # A form much commoner than the stem is another word's, as TESTED is not of TESTE.
    return words | {
        form
        for stem in stems
        for form in inflections(stem)
        if levels.get(form, UNLISTED) + 15 >= levels.get(stem, UNLISTED)
    }


def is_offensive(word: str, sources: Sources) -> bool:
    level = sources.scowl.words.get(word, UNLISTED)
    senses = sources.wordnet.senses[word]
    marked = sources.wordnet.offensive_senses[word]
    rating = sources.profanity.ratings.get(word, 0)
    # The word game's list has few gaps among known words but those left by a filter of bad words.
    is_filtered = level <= KNOWN_LEVEL and word not in sources.game_words
    votes = rating + (word in sources.profanity.naughty) + is_filtered
    if level <= EVERYDAY_LEVEL:
        is_innocent = rating < 2 and senses >= MANY_SENSES and not marked
        return votes >= 3 and not is_innocent
    votes += (marked > 0) + (0 < senses <= marked)
    return votes >= (2 if level <= KNOWN_LEVEL or is_name(word, sources.scowl) else 1)
