"""Proves the best probe for few candidates of a small game, in one call of a kernel.

Such a search takes less time than setting it up would. So it is set up once for the whole game,
and each request only writes its candidates at the root.
"""

from collections import deque
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.params import AdviceParams
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.search.costs import Costs, best_score
from nextprobe_solver.advice.search.kernels.play_out import SEARCHED, play_from_root
from nextprobe_solver.advice.search.kernels.state import FULL_WIDTH, MEMO, NO_PROBE
from nextprobe_solver.advice.search.workspace import Workspace, new_playout, root_of
from nextprobe_solver.advice.value import Choice, value_of
from nextprobe_solver.base.codes import Array, sortable
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.answers import Basis
from nextprobe_solver.model.constraints import size_of
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import ProbeRule, Rules

_SLOTS = 1 << 10
_MOST_GAMES, _MOST_IDLE = 8, 2
"""Searches are kept for so many games, and so many for each."""
_MOST_NODES = 1_000
"""A kept search keeps its game's constraints alive, so their trees may have only so many nodes."""


class _Search:
    """This search is too short to need a stop."""

    def __init__(self, workspace: Workspace) -> None:
        search = workspace.new_search()
        queue = search.queue._replace(tried=search.queue.tried[:_SLOTS])
        self._search = search = search._replace(queue=queue, memo=np.empty(_SLOTS, MEMO))
        self._playout = new_playout(search, SEARCHED)
        self._root, self._control = root_of(search), search.control[0]
        self._tables = search.memo.view(np.int64), search.queue.tried.view(np.int64)
        self._root["symmetries"], self._control["width"] = 0, FULL_WIDTH

    def run(self, members: Array, costs: Costs, work: int) -> tuple[int, Array] | None:
        """Give the best probe and the members' endings, unless the work runs out."""
        search, root, control = self._search, self._root, self._control
        search.stack.members[0, : len(members)], search.stack.penalties[:] = (
            members,
            costs.penalties,
        )
        root["size"] = root["weight"] = len(members)
        root["branching"] = min(len(members), search.matrix.packing.win)
        root["left"], root["in_place"] = costs.left, costs.best_in_place
        control["step"], control["budget"] = costs.step, work
        # Nothing that an earlier request left may decide a tie, or the work that a proof takes.
        control["work"] = control["serial"] = control["halted"] = 0
        for table in self._tables:
            table.fill(0)
        play_from_root(search, self._playout, NO_PROBE)
        return None if control["halted"] else (root["probe"], self._playout.endings.take(members))


class _WholeGame(NamedTuple):
    workspace: Workspace
    secrets: Array
    """Each is one sortable value."""
    idle: deque[_Search]
    costs: dict[tuple[int | None, int, int], Costs]
    """These are by the probes left, the best count in place and the number of candidates."""


def best_of_few(
    notebook: Notebook, pool: CandidatePool, work: int, params: AdviceParams, stop: Stop
) -> Choice | None:
    """Give the best probe for the score, or None if this search cannot prove it within the work."""
    is_plain = pool.weights is None and pool.are_candidates and notebook.has_plain_rows
    is_few = len(pool) <= params.search.max_small_candidates
    if not (is_few and is_plain and _is_small(notebook.rules, params.search.max_small_pairs)):
        return None
    game, size = _whole_game(notebook.rules, params), len(pool)
    key = notebook.probes_left, notebook.best_in_place, size
    if (costs := game.costs.get(key)) is None:
        costs = game.costs[key] = best_score(
            replace(game.workspace.problem, notebook=notebook, pool=pool)
        )
    if not costs.is_faithful:
        return None
    try:
        search = game.idle.pop()
    except IndexError:
        search = _Search(game.workspace)
    members = game.secrets.searchsorted(sortable(pool.codes))
    found = search.run(members, costs, min(work, params.search.max_small_work))
    game.idle.append(search)
    if found is None or stop.is_set:
        return None
    probe, endings = found
    return Choice(
        game.workspace.problem.probe(probe), value_of(endings, notebook, pool, Basis.OPTIMAL)
    )


def _is_small(rules: Rules, max_pairs: int) -> bool:
    has_weights = rules.words is not None and rules.words.weights is not None
    is_plain = rules.probe_rule is ProbeRule.ANY and not (
        rules.has_unplayable_secrets or has_weights
    )
    is_short = size_of(rules.secret_constraints + rules.probe_constraints) <= _MOST_NODES
    return is_plain and is_short and rules.secret_space.size * rules.probe_space.size <= max_pairs


@lru_cache(maxsize=_MOST_GAMES)
def _whole_game(rules: Rules, params: AdviceParams) -> _WholeGame:
    pool = CandidatePool(rules.secret_space.listed())
    probes = rules.probe_space.listed()
    problem = Problem(Notebook(Game(rules)), pool, probes, has_every_probe=True, params=params)
    return _WholeGame(
        Workspace(problem, best_score(problem), Stop()),
        sortable(pool.codes),
        deque(maxlen=_MOST_IDLE),
        {},
    )
