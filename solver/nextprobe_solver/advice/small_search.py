"""Proves the best probe for few candidates of a small game, in one call of a kernel.

Such a search takes less time than setting it up would. So it is set up once for the whole game,
and each request only writes its candidates at the root.
"""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nextprobe_solver.advice.choice import Choice, value_of
from nextprobe_solver.advice.costs import Costs, best_score
from nextprobe_solver.advice.kernels.play_out import SEARCHED
from nextprobe_solver.advice.kernels.state import FULL_WIDTH, MEMO, NO_PROBE, Search
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.workspace import Workspace, play_out, root_of
from nextprobe_solver.base.codes import places_in
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.answers import Basis
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import ProbeRule, Rules

_MOST_CANDIDATES, _MOST_PAIRS = 128, 1 << 21
_MOST_WORK, _SLOTS = 4_000_000, 1 << 10
_MOST_GAMES, _MOST_IDLE = 8, 2
"""Searches are kept for so many games, and so many for each."""


class _WholeGame(NamedTuple):
    workspace: Workspace
    idle: deque[Search]
    costs: dict[tuple[int | None, int, int], Costs]
    """These are by the probes left, the best count in place and the number of candidates."""


def best_of_few(notebook: Notebook, pool: CandidatePool, work: int, stop: Stop) -> Choice | None:
    """Give the best probe for the score, or None if this search cannot prove it within the work."""
    is_plain = pool.weights is None and pool.are_candidates and notebook.has_plain_rows
    if len(pool) > _MOST_CANDIDATES or not is_plain or not _is_small(notebook.rules):
        return None
    workspace, idle, known_costs = _whole_game(notebook.rules)
    whole, key = workspace.problem, (notebook.probes_left, notebook.best_in_place, len(pool))
    if (costs := known_costs.get(key)) is None:
        costs = best_score(Problem(notebook, pool, whole.probes, has_every_probe=True))
        known_costs[key] = costs
    if not costs.is_faithful:
        return None
    try:
        search = idle.pop()
    except IndexError:
        search = workspace.new_search()._replace(memo=np.empty(_SLOTS, MEMO))
    members, root, control = (
        places_in(whole.pool.codes, pool.codes),
        root_of(search),
        search.control[0],
    )
    search.stack.members[0, : len(pool)], search.stack.penalties[:] = members, costs.penalties
    root["size"] = root["weight"] = len(pool)
    root["left"], root["in_place"], root["branching"] = (
        costs.left,
        costs.best_in_place,
        min(len(pool), search.matrix.packing.win),
    )
    root["symmetries"] = 0
    # Nothing that an earlier request left may decide a tie, or the work that a proof takes.
    search.memo.view(np.int64).fill(0)
    search.queue.tried.view(np.int64).fill(0)
    control["step"], control["width"] = costs.step, FULL_WIDTH
    control["work"] = control["serial"] = 0
    plan = play_out(search._replace(stop=stop.flag), NO_PROBE, SEARCHED, min(work, _MOST_WORK))
    idle.append(search)
    if plan is None or stop.is_set:
        return None
    value = value_of(plan.endings[members], notebook, pool, Basis.OPTIMAL)
    return Choice(whole.probe(plan.nodes["probe"][0]), value)


def _is_small(rules: Rules) -> bool:
    has_weights = rules.words is not None and rules.words.weights is not None
    is_plain = rules.probe_rule is ProbeRule.ANY and not (
        rules.has_unplayable_secrets or has_weights
    )
    return is_plain and rules.secret_space.size * rules.probe_space.size <= _MOST_PAIRS


@lru_cache(maxsize=_MOST_GAMES)
def _whole_game(rules: Rules) -> _WholeGame:
    pool = CandidatePool(rules.secret_space.listed())
    problem = Problem(Notebook(Game(rules)), pool, rules.probe_space.listed(), has_every_probe=True)
    return _WholeGame(Workspace(problem, best_score(problem), Stop()), deque(maxlen=_MOST_IDLE), {})
