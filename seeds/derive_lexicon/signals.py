"""What the sources say of a word, as numbers that a logistic model can weigh."""

import math
from statistics import fmean

from derive_lexicon.sources import Scowl, Sources

LEVELS = (10, 20, 35, 50, 60, 70, 80)
UNLISTED = 100
TOP_RANK = 300
"""Words above this rank all count as equally common."""
CURRENT_LEVEL = 60
"""A word in current use is no rarer than this level, whatever SCOWL says."""
GAME_LEVEL = 80
"""Any other word of the word game is no rarer than this, which is the level of such games."""
CURRENT_COUNT = 200
"""A word that the subtitles hold so often is in current use."""


def signals(word: str, sources: Sources) -> dict[str, float]:
    scowl = sources.scowl
    wordnet = sources.wordnet
    ranks = sources.ranks
    level = level_of(word, sources)
    name = is_name(word, scowl)
    frequencies = {source: frequency(word, rank) for source, rank in ranks.items()}
    capitalized = fmean(frequency(word.title(), ranks[source]) for source in ("t5", "gpt2"))
    return {
        **{f"level {top} or less": level <= top for top in LEVELS},
        "name": name,
        "frequency as a name": name * capitalized,
        "variant spelling": not name and is_variant(word, scowl),
        "-s": is_inflected(word, "s", scowl),
        "-ed": is_inflected(word, "ed", scowl),
        "senses": math.log1p(wordnet.senses[word]),
        "tagged uses": math.log1p(wordnet.uses[word]),
        "concrete": word in wordnet.concrete,
        **{f"{source} token": word in rank for source, rank in ranks.items()},
        **{f"{source} frequency": value for source, value in frequencies.items()},
        "mean frequency squared": fmean(frequencies.values()) ** 2,
        "capitalized t5 token": word.title() in ranks["t5"],
        "familiar": math.log1p(sources.familiar.get(word, 0)),
        "repeated letter": len(set(word)) < len(word),
        # Those who write a list from A to Z want some words for every letter.
        "rare initial": word[0] in "jkquvxyz",
    }


def level_of(word: str, sources: Sources) -> int:
    """Give SCOWL's level, or a commoner one where the later sources show that it is out of date."""
    level = sources.scowl.words.get(word, UNLISTED)
    if word not in sources.game_words or is_name(word, sources.scowl):
        return level
    return min(level, CURRENT_LEVEL if is_current(word, sources) else GAME_LEVEL)


def is_current(word: str, sources: Sources) -> bool:
    """Whether a word of the word game is often written or spoken today, and not as a name."""
    if word not in sources.game_words or word in sources.scowl.names:
        return False
    # One vocabulary is not enough, as each also holds the starts of longer words.
    is_written = word in sources.ranks["gpt2"] and word in sources.ranks["bert"]
    return is_written or sources.spoken.get(word, 0) >= CURRENT_COUNT


def is_variant(word: str, scowl: Scowl) -> bool:
    """Whether the word is much rarer in American spelling than in some other."""
    return scowl.american.get(word, UNLISTED) > scowl.words.get(word, UNLISTED) + 15


def frequency(word: str, ranks: dict[str, int]) -> float:
    """By Zipf's law, the log of how much commoner a word is than the vocabulary's last."""
    return math.log(len(ranks) / max(ranks[word], TOP_RANK)) if word in ranks else 0.0


def is_name(word: str, scowl: Scowl) -> bool:
    """Whether the word is best known as a name: TEXAS is, though it is a deck too; MARCH is not."""
    level = scowl.words.get(word, UNLISTED)
    return level > 60 and scowl.names.get(word, UNLISTED) < level


def is_inflected(word: str, ending: str, scowl: Scowl) -> bool:
    """Whether the word is a plausible stem with the regular ending -s or -ed."""
    if not word.endswith(ending) or word.endswith("ss"):
        return False
    rest = word.removesuffix(ending)
    if ending == "s":
        stems = [rest]
        if rest.endswith(("se", "xe", "ze", "che", "she", "oe")):
            stems.append(rest[:-1])
        if rest.endswith("ie"):
            stems.append(rest[:-2] + "y")
    else:
        stems = [rest + "e"] if rest.endswith("e") else [rest + "e", rest]
        if rest[-1] == rest[-2]:
            stems.append(rest[:-1])
        if rest.endswith("i"):
            stems.append(rest[:-1] + "y")
    # A stem much rarer than the word is an accident, as CHAO is of CHAOS.
    rarest = min(max(scowl.words.get(word, 0) + 15, 35), UNLISTED - 1)
    # A word with a plural of its own is a base form, as SEED and LENS are.
    plural = word + ("es" if ending == "s" else "s")
    stem_level = min(scowl.words.get(stem, UNLISTED) for stem in stems)
    return stem_level <= rarest < scowl.words.get(plural, UNLISTED)
