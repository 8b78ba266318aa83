"""Generates the pairs of a secret and a probe on which an engine is tested. All are legal."""

import itertools
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from nextprobe_solver import Feedback, InputError, Rules
from nextprobe_solver.arena.drawing import draw_allowed
from nextprobe_solver.base.codes import Code, Codes, are_distinct
from nextprobe_solver.model.space import CodeSpace

_REPEATING_SHARE = 0.75  # This share of the word cases is built on a word with a repeated letter.
_FOR_EACH_LETTER = 16
_DRAWN = 5_000  # Under constraints, the cases are made of so many secrets and so many probes.


class Case(NamedTuple):
    secret: Code
    probe: Code

    def feedback(self, rules: Rules) -> Feedback:
        return rules.feedback(self.secret, self.probe)


def size_of(case: Case) -> tuple[int, Case]:
    """A smaller case has fewer different symbols, then an earlier secret, then an earlier probe."""
    return len({*case.secret, *case.probe}), case


def smallest_cases(rules: Rules, limit: int) -> tuple[list[Case], bool]:
    """Return up to `limit` of the smallest cases in order, and whether no others exist.

    Where renaming the symbols keeps the game, cases that differ only by that count as one.
    Any other game that has more pairs than the limit gives no cases.
    """
    secrets, probes = spaces = rules.secret_space, rules.probe_space
    if not rules.is_symmetric:
        can_be_listed = all(space.can_be_listed for space in spaces)
        if not can_be_listed or len(secrets.listed()) * len(probes.listed()) > limit:
            return [], False
        pairs = itertools.product(secrets, probes)
        return sorted(itertools.starmap(Case, pairs), key=size_of), True
    fewest = rules.length if rules.distinct_secret_symbols or rules.distinct_probe_symbols else 1
    sizes = range(fewest, min(rules.alphabet_size, 2 * rules.length) + 1)
    patterns = (case for size in sizes for case in _patterns(rules, size))
    cases = list(itertools.islice(patterns, limit + 1))
    return cases[:limit], len(cases) <= limit


def seeded_cases(rules: Rules, seed: int) -> Iterator[Case]:
    """Yield random cases for ever, most of them with repeated symbols. A case may recur."""
    random = Random(seed)
    if not (rules.secret_constraints or rules.probe_constraints):
        words = rules.words
        return (
            _listed_cases(words.secrets, words.probes, random)
            if words
            else _symbol_cases(rules, random)
        )
    secrets = _some_allowed(rules.secret_space, "secret", random)
    probes = _some_allowed(rules.probe_space, "probe", random)
    wins = (Case(code, code) for code in _codes(secrets[rules.probe_space.allows(secrets)][:1]))
    return itertools.chain(wins, _listed_cases(secrets, probes, random))


def cases_for_each_letter(rules: Rules, seed: int) -> Iterator[Case]:
    """Yield pairs of words in which the secret, the probe or both hold each letter, however rare.

    A game without words needs none, as its seeded cases favour no symbol.
    """
    if not rules.words or not len(rules.words.secrets) or not len(rules.words.probes):
        return
    rng = np.random.default_rng(seed)
    sides = (rules.words.secrets, rules.words.probes)
    for letter in range(rules.alphabet_size):
        holding = [side[(side == letter).any(axis=1)] for side in sides]
        for pair in holding, (holding[0], sides[1]), (sides[0], holding[1]):
            if all(map(len, pair)):
                drawn = (_codes(w[rng.integers(len(w), size=_FOR_EACH_LETTER)]) for w in pair)
                yield from map(Case, *drawn)


def shrink(rules: Rules, case: Case, fails: Callable[[Case], bool]) -> Case:
    """Shrink a failing case by changing one position, or one symbol throughout, at a time."""
    symbols = range(rules.alphabet_size)
    before = None
    while case != before:
        before = case
        for change, indices in (_relabelled, symbols), (_changed, range(2 * rules.length)):
            for index, symbol in itertools.product(indices, symbols):
                both = change(case.secret + case.probe, index, symbol)
                other = Case(both[: rules.length], both[rules.length :])
                if size_of(other) < size_of(case) and _is_allowed(rules, other) and fails(other):
                    case = other
    return case


def _patterns(rules: Rules, size: int) -> Iterator[Case]:
    """Yield in order the cases of `size` symbols in which those first appear as 0, 1, 2..."""

    def codes(start: Code, used: int, is_distinct: bool, later: int) -> Iterator[tuple[Code, int]]:
        left = rules.length - len(start)
        if used + left + later < size:
            return
        if not left:
            yield start, used
            return
        for symbol in range(min(used + 1, size)):
            if not (is_distinct and symbol in start):
                yield from codes((*start, symbol), max(used, symbol + 1), is_distinct, later)

    for secret, used in codes((), 0, rules.distinct_secret_symbols, rules.length):
        for probe, _ in codes((), used, rules.distinct_probe_symbols, 0):
            yield Case(secret, probe)


def _symbol_cases(rules: Rules, random: Random) -> Iterator[Case]:
    """Draw both codes from a few symbols, so that they repeat symbols and share them."""
    length = rules.length

    def draw(symbols: list[int], is_distinct: bool) -> Code:
        if is_distinct:
            return tuple(random.sample(symbols[: max(few, length)], length))
        return tuple(random.choices(symbols[:few], k=length))

    while True:
        symbols = random.sample(range(rules.alphabet_size), rules.alphabet_size)
        few = random.randint(2, length + 2)
        secret = draw(symbols, rules.distinct_secret_symbols)
        yield Case(secret, draw(symbols, rules.distinct_probe_symbols))


def _some_allowed(space: CodeSpace, noun: str, random: Random) -> Codes:
    if not (codes := draw_allowed(space, _DRAWN, random)):
        allowed = f"no {noun}" if space.can_be_listed else f"too few {noun}s to draw one at random"
        raise InputError(f"they allow {allowed}", f"rules.{noun}_constraints")
    return np.array(codes, np.uint8)


def _listed_cases(secrets: Codes, probes: Codes, random: Random) -> Iterator[Case]:
    """Draw pairs in which, most often, one word repeats a letter that the other contains."""
    sides = secrets, probes
    repeating = [np.flatnonzero(~are_distinct(side)) for side in sides]
    holding = [
        {int(letter): np.flatnonzero((side == letter).any(axis=1)) for letter in np.unique(side)}
        for side in sides
    ]

    def draw(side: int, preferred: np.ndarray | tuple[()]) -> Code:
        if len(preferred):
            return tuple(sides[side][preferred[random.randrange(len(preferred))]].tolist())
        return tuple(sides[side][random.randrange(len(sides[side]))].tolist())

    while True:
        side = random.randrange(2)
        is_heavy = random.random() < _REPEATING_SHARE
        if is_heavy and len(repeating[1 - side]) and not len(repeating[side]):
            side = 1 - side
        first = draw(side, repeating[side] if is_heavy else ())
        commonest = max(first, key=first.count)
        second = draw(1 - side, holding[1 - side].get(commonest, ()) if is_heavy else ())
        yield Case(second, first) if side else Case(first, second)


def _is_allowed(rules: Rules, case: Case) -> bool:
    return case.probe in rules.probe_space and case.secret in rules.secret_space


def _relabelled(code: Code, old: int, new: int) -> Code:
    return tuple(new if symbol == old else symbol for symbol in code)


def _changed(code: Code, position: int, symbol: int) -> Code:
    return (*code[:position], symbol, *code[position + 1 :])


def _codes(words: Codes) -> list[Code]:
    return list(map(tuple, words.tolist()))
