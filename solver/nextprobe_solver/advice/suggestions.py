"""Describes a chosen probe: how it partitions the candidates, and why it is suggested."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nextprobe_solver.advice.choice import Choice
from nextprobe_solver.base.codes import Array, Code, is_listed, places_in
from nextprobe_solver.base.errors import counted
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.feedback.kernels import feedbacks_to
from nextprobe_solver.model.answers import Basis, Outlook, Strategy, Suggestion
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import Rules

_WORK_AFTER_STOP, _ROW_WORK = 1 << 19, 100
"""After a stop, further choices are described only within that work, in symbols scored. A row's
symbol counts for more, since it is scored in Python."""


@dataclass(frozen=True)
class Parts:
    """One probe splits a pool into these parts. The winning part counts too."""

    sizes: Array
    chances: Array

    @classmethod
    def of(cls, rules: Rules, probe: Code, pool: CandidatePool) -> Self:
        feedbacks, weights = feedbacks_to(rules.packing, probe, pool.codes), pool.weights
        if rules.packing.win > 1 << 16:
            feedbacks = np.unique(feedbacks, return_inverse=True)[1]
        sizes = np.bincount(feedbacks)
        used = sizes.nonzero()
        if weights is None:
            return cls(sizes[used], sizes[used] / len(feedbacks))
        masses = np.bincount(feedbacks, weights / weights.max())
        return cls(sizes[used], masses[used] / masses.sum())

    def outgrow(self, total: float | None) -> bool:
        """Say whether they are too many for a small sample of `total` candidates to measure."""
        sampled = int(self.sizes.sum())
        return total is not None and total > 2 * sampled and 10 * len(self.sizes) > sampled

    @property
    def largest(self) -> int:
        return int(self.sizes[self.sizes.argmax()])

    @property
    def expected_size(self) -> float:
        return float((self.sizes * self.chances).sum())

    @property
    def entropy_bits(self) -> float:
        chances = self.chances[self.chances > 0]
        return abs(float(np.add.reduce(chances * np.log2(chances))))


def expected_bits(rules: Rules, probe: Code, pool: CandidatePool) -> float | None:
    """Give the entropy of a probe's feedback, unless the pool is too small a sample to tell."""
    parts = Parts.of(rules, probe, pool.thinned())
    return None if parts.outgrow(pool.estimated_total) else parts.entropy_bits


def members_by_part(rules: Rules, probe: Code, pool: CandidatePool) -> list[Array]:
    """Give the indices of each part's candidates, in the order of their packed feedback."""
    feedbacks = feedbacks_to(rules.packing, probe, pool.codes)
    order = np.argsort(feedbacks, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(feedbacks[order])) + 1)


def describe(
    notebook: Notebook, pool: CandidatePool, choices: list[Choice], strategy: Strategy, stop: Stop
) -> list[Suggestion]:
    """Turn choices into suggestions. After a stop, the later ones may be left out."""
    work = pool.codes.size + _ROW_WORK * len(notebook.rows) * notebook.rules.length
    if stop.is_set and pool.codes.size > _WORK_AFTER_STOP:
        choices = [choice._replace(rival=None) for choice in choices]
    described = stop.until_set(choices, 1 + _WORK_AFTER_STOP // work)
    return [_suggestion(notebook, pool, choice, strategy) for choice in described]


def _suggestion(
    notebook: Notebook, pool: CandidatePool, choice: Choice, strategy: Strategy
) -> Suggestion:
    rules, probe = notebook.rules, choice.probe
    parts, outlook = Parts.of(rules, probe, pool), choice.value.outlook() if choice.value else None
    has_all = pool.is_complete and pool.are_candidates
    is_candidate = is_listed(pool.codes, probe) if has_all else notebook.has_candidate(probe)
    may_win = is_candidate if pool.are_candidates else notebook.fits(probe)
    if pool.is_complete:
        rival = Parts.of(rules, choice.rival, pool) if choice.rival else None
        reason = _reason(strategy, may_win, parts, rival, outlook, rules.pays_for_losses)
    else:
        noun = "sampled candidate" if pool.are_candidates else "nearly fitting code"
        bits = f"{parts.entropy_bits:.2f} bits"
        reason = f"{_opening(may_win)} tells {bits} about {counted(len(pool), noun)}."
    is_measured = pool.is_complete or pool.are_candidates
    is_measured &= not parts.outgrow(pool.estimated_total)
    is_uniform = pool.is_complete or pool.estimated_total is not None
    return Suggestion(
        probe,
        is_candidate,
        outlook,
        pool.scaled(parts.largest) if is_measured else None,
        parts.entropy_bits if is_measured and is_uniform else None,
        reason,
        acceptance_chance(rules, pool, probe),
    )


def acceptance_chance(rules: Rules, pool: CandidatePool, probe: Code) -> float | None:
    """The game is sure to know its own secret, which the rows may have made likely."""
    words, code = rules.words, np.array([probe], np.uint8)
    if words is None or words.acceptance is None:
        return 1.0 if words else None
    chance = float(words.acceptance[places_in(words.probes, code)[0]])
    if pool.weights is not None and is_listed(pool.codes, probe):
        weight = pool.weights[places_in(pool.codes, code)[0]]
        chance += (1 - chance) * float(weight / pool.weights.sum())
    return chance


def _reason(
    strategy: Strategy,
    may_win: bool,
    parts: Parts,
    rival: Parts | None,
    outlook: Outlook | None,
    is_paid: bool,
) -> str:
    """`rival` is how the best candidate would split the pool."""
    if may_win and parts.sizes.sum() == 1:
        return "Nothing else that is known fits the rows."
    opening = _opening(may_win)
    if len(parts.sizes) == 1 and not may_win:
        return f"{opening} {'secures points in case of a loss' if is_paid else 'is legal'}."
    if outlook and rival is None:
        return f"{opening} {_split(parts)}: {prospect(outlook)}."
    ours, theirs = _phrases(strategy, parts)[0], ""
    if not may_win and rival and _phrases(strategy, rival)[0] != ours:
        theirs = f", where {_phrases(strategy, rival)[1]}"
    return f"{opening} {ours}{theirs}."


def _opening(may_win: bool) -> str:
    return "It could be the secret, and it" if may_win else "It cannot be the secret, but it"


def _phrases(strategy: Strategy, parts: Parts) -> tuple[str, str]:
    """Say what a probe does by the strategy's measure, and say the same of the best candidate."""
    match strategy:
        case Strategy.KNUTH:
            most = counted(parts.largest, "candidate")
            return f"leaves at most {most}", f"a candidate may leave {parts.largest:,}"
        case Strategy.MOST_PARTS:
            return _split(parts), f"the best candidate makes {len(parts.sizes):,}"
        case Strategy.EXPECTED_SIZE:
            size = f"{parts.expected_size:,.2f}"
            return f"leaves {size} candidates on average", f"the best candidate leaves {size}"
        case _:
            bits = f"{parts.entropy_bits:.3f}"
            return f"tells {bits} bits on average", f"the best candidate tells {bits}"


def _split(parts: Parts) -> str:
    if parts.largest == 1:
        return f"tells all {len(parts.sizes):,} candidates apart"
    return f"splits the candidates into {len(parts.sizes):,} parts"


def prospect(outlook: Outlook) -> str:
    if outlook.basis is Basis.ESTIMATE:
        return f"the game should take about {outlook.expected_probes:.1f} probes from here"
    play = "best play" if outlook.basis is Basis.OPTIMAL else "the best play found, not proven,"
    if outlook.win_chance is None or outlook.win_chance == 1:
        return f"{play} then wins in {outlook.expected_probes:.2f} probes on average"
    points = "" if outlook.expected_score is None else f" and {outlook.expected_score:.2f} points"
    return f"{play} then has a {min(outlook.win_chance, 0.999):.1%} chance to win{points}"
