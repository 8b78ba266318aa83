"""The regular inflections of English words."""

import re

ENDS_IN_CONSONANT_Y = re.compile("[^aeiou]y$")
DOUBLES_LAST_LETTER = re.compile("(^|[^aeiou])[aeiou][^aeiouwxy]$")


def inflections(stem: str) -> set[str]:
    """Give the forms in -s, -ed and -ing that a stem would have, whether or not they are words."""
    if ENDS_IN_CONSONANT_Y.search(stem):
        return {stem[:-1] + "ies", stem[:-1] + "ied", stem + "ing"}
    forms = {stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh")) else "s")}
    if stem.endswith("o"):
        forms.add(stem + "es")
    roots = {stem.removesuffix("e")}
    if DOUBLES_LAST_LETTER.search(stem):
        # In a longer word it depends on the stress: VISITED, but ADMITTED.
        is_one_syllable = len(re.findall("[aeiou]+", stem)) == 1
        roots = {stem + stem[-1]} if is_one_syllable else {stem + stem[-1], stem}
    return forms | {root + ending for root in roots for ending in ("ed", "ing")}
