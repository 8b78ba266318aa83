"""Reads a notebook's possible secrets, and warns of those that its game cannot hide."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from nextprobe_solver.base.codes import Code, as_code
from nextprobe_solver.base.errors import InputError, show, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.stop import check_abandoned
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.possible_secrets import PossibleSecrets

PossibleInput = Iterable[str | Sequence[int]] | None

_FIELD = "possible_secrets"


def read_possible_secrets(
    game: Game, given: PossibleInput, limits: Limits
) -> PossibleSecrets | None:
    """Read codes in any order, with any repeats. None stands for no list.

    An empty list is refused, since a message would take it for none, and advise on every secret.
    """
    if given is None:
        return None
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise InputError(f"{show(given)} is not a list of codes", _FIELD)
    items = list(islice(given, limits.max_words + 1))
    limits.check_possible_secrets(len(items))
    if not items:
        raise InputError("the list is empty, so no secret would fit; give one or more", _FIELD)
    codes = game.rules.secret_space.as_array([*_read_each(game, items)])
    return PossibleSecrets.of(codes)


def unfit_warnings(game: Game, possible: PossibleSecrets | None) -> list[str]:
    """Warn of possible secrets that the word list lacks, or that repeat a symbol and may not.

    The game's constraints may be slow to test, so they only narrow the list, as rows do.
    """
    if possible is None:
        return []
    space = replace(game.rules.secret_space, constraints=())
    unfit = np.flatnonzero(~space.allows(possible.codes))
    if not len(unfit):
        return []
    first = game.text(as_code(possible.codes[unfit[0]]))
    subject = f"The possible secret {first} is"
    if len(unfit) > 1:
        subject = f"{len(unfit):,} possible secrets, such as {first}, are"
    if game.rules.guesses_words:
        cure = "Such a word is a candidate only if it is given as a known word too."
        return [f"{subject} not among the secrets of the lexicon. {cure}"]
    return [f"{subject} not among this game's secrets, and so left out."]


def _read_each(game: Game, items: Sequence[str | Sequence[int]]) -> Iterator[Code]:
    """Read the codes. The list may be long, so what is already plain is taken as it is."""
    length = game.rules.length
    symbols = frozenset(range(game.rules.alphabet_size))
    for index, item in enumerate(items):
        check_abandoned()
        is_plain = type(item) is tuple and len(item) == length and {*map(type, item)} == {int}
        if isinstance(item, tuple) and is_plain and symbols.issuperset(item):
            yield item
            continue
        try:
            yield read_code(game, item)
        except InputError:
            with within(_FIELD, index):
                raise
