"""Proves values by a search that is set up once for a whole game, in one call of a kernel.

Most searches take less time than setting one up would. So a game's probes are laid out once, and
each request only writes its candidates at the root. Nothing else carries over, so an answer never
depends on the requests before it.
"""

from collections import deque
from dataclasses import replace
from functools import lru_cache

import numpy as np

from nextprobe_solver.advice.params import AdviceParams, TableParams
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.search.costs import Costs, best_score
from nextprobe_solver.advice.search.kernels.play_out import SEARCHED, play_from_root
from nextprobe_solver.advice.search.kernels.state import FULL_WIDTH, MEMO, NO_PROBE
from nextprobe_solver.advice.search.symmetries import symmetries_of
from nextprobe_solver.advice.search.workspace import Workspace, new_playout, root_of
from nextprobe_solver.advice.value import Choice, Value, value_of
from nextprobe_solver.base.codes import Array, Code, sortable
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.answers import Basis
from nextprobe_solver.model.constraints import size_of
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.model.rules import ProbeRule, Rules

_SHORT_SLOTS = 1 << 10
"""A short search has a memo of this size, which is quick to clear."""
_LONG_SLOTS = 1 << 15

_MOST_GAMES = 8
_MOST_LARGE_TABLES = 2
_MOST_IDLE = 2
"""So many searches are kept for each game."""
_MOST_COSTS = 4_096
_MOST_NODES = 1_000
"""A kept search keeps its game's constraints alive, so their trees may have only so many nodes."""


class Resident:
    """The search of one game, with one position's candidates to put at its root."""

    def __init__(self, game: "_WholeGame", notebook: Notebook, pool: CandidatePool) -> None:
        self._game = game
        self._notebook = notebook
        self._pool = pool
        self._members = game.secrets.searchsorted(sortable(pool.codes))
        self._costs = game.costs_for(notebook, pool)

    @classmethod
    def of(
        cls, notebook: Notebook, pool: CandidatePool, params: AdviceParams, for_many: bool = False
    ) -> "Resident | None":
        """Give the resident search for the position, if its game has one that can prove it.

        One that is `for_many` searches has a large table of feedback, if the game needs that. It
        takes longer to fill than it saves a single search.
        """
        rules = notebook.rules
        is_plain = pool.weights is None and pool.are_candidates and notebook.has_plain_rows
        if not is_plain or not _has_resident(rules, params):
            return None
        is_large = for_many and not _is_small(rules, params)
        game = _large_game(rules, params, True) if is_large else _whole_game(rules, params, False)
        resident = cls(game, notebook, pool)
        return resident if resident._costs.is_faithful else None

    def best(self, work: int, stop: Stop) -> Choice | None:
        """Prove the best probe for the score, unless a short search within the work cannot."""
        found = self._run(NO_PROBE, min(work, self._game.short_work), stop, is_long=False)
        return found and Choice(self._game.workspace.problem.probe(found[0]), found[1])

    def value(self, probe: Code, work: int, stop: Stop) -> Value | None:
        """Prove the value of an allowed probe, unless the work runs out."""
        index = int(self._game.probes.searchsorted(bytes(probe)))
        short_work = self._game.short_work
        found = self._run(index, min(work, short_work), stop, is_long=False)
        if found is None and work > short_work and not stop.is_set:
            found = self._run(index, work, stop, is_long=True)
        return found[1] if found else None

    def _run(
        self, probe: int, work: int, stop: Stop, is_long: bool
    ) -> tuple[int, Value | None] | None:
        """Play out the probe, or with NO_PROBE the best one, and give it with its value."""
        try:
            search = self._game.idle.pop()
        except IndexError:
            search = _Search(self._game.workspace)
        search.start(self._members, self._costs, work)
        is_done = search.run_long(probe, self._notebook, stop) if is_long else search.run(probe)
        best = search.best_probe
        endings = search.endings.take(self._members)
        self._game.idle.append(search)
        if not is_done or stop.is_set:
            return None
        return best, value_of(endings, self._notebook, self._pool, Basis.OPTIMAL)


class _Search:
    """The memory of one search, which one thread uses at a time."""

    def __init__(self, workspace: Workspace) -> None:
        search = workspace.new_search()
        queue = search.queue._replace(tried=search.queue.tried[:_SHORT_SLOTS])
        self._search = search._replace(queue=queue, memo=np.empty(_SHORT_SLOTS, MEMO))
        self._playout = new_playout(search, SEARCHED)
        self._root = root_of(search)
        self._control = search.control[0]
        self._control["width"] = FULL_WIDTH
        self._tables = self._search.memo.view(np.int64), queue.tried.view(np.int64)
        self.endings = self._playout.endings

    @property
    def best_probe(self) -> int:
        return int(self._root["probe"])

    def start(self, members: Array, costs: Costs, work: int) -> None:
        """Put the members at the root, and clear all that an earlier search left."""
        stack = self._search.stack
        root = self._root
        control = self._control
        stack.members[0, : len(members)] = members
        stack.penalties[:] = costs.penalties
        root["size"] = root["weight"] = len(members)
        root["branching"] = min(len(members), self._search.matrix.packing.win)
        root["left"] = costs.left
        root["in_place"] = costs.best_in_place
        root["symmetries"] = 0
        control["step"] = costs.step
        control["budget"] = work
        control["work"] = control["serial"] = control["halted"] = 0
        for table in self._tables:
            table.fill(0)

    def run(self, probe: int) -> bool:
        """Search for too short a time to need a stop. Say whether the work sufficed."""
        play_from_root(self._search, self._playout, probe)
        return not self._control["halted"]

    def run_long(self, probe: int, notebook: Notebook, stop: Stop) -> bool:
        """Search with a larger memo, the notebook's symmetries and the stop."""
        symmetries, count = symmetries_of(notebook, len(self._search.stack.parts))
        self._root["symmetries"] = count
        memo = np.zeros(_LONG_SLOTS, MEMO)
        search = self._search._replace(symmetries=symmetries, stop=stop.flag, memo=memo)
        play_from_root(search, self._playout, probe)
        return not self._control["halted"]


class _WholeGame:
    """A game's secrets and probes, laid out, with the searches that are not in use."""

    def __init__(self, rules: Rules, params: AdviceParams, has_large_table: bool) -> None:
        pool = CandidatePool(rules.secret_space.listed())
        probes = rules.probe_space.listed()
        has_table = has_large_table or _is_small(rules, params)
        own = params if has_table else replace(params, table=TableParams(0, 0))
        problem = Problem(Notebook(Game(rules)), pool, probes, has_every_probe=True, params=own)
        self.workspace = Workspace(problem, best_score(problem), Stop())
        self.secrets = sortable(pool.codes)
        self.probes = sortable(probes)
        self.short_work = params.search.max_short_work
        self.idle: deque[_Search] = deque(maxlen=_MOST_IDLE)
        self._costs: dict[tuple[int | None, int, int], Costs] = {}

    def costs_for(self, notebook: Notebook, pool: CandidatePool) -> Costs:
        """Give a position's costs, without the weights, which are all 1."""
        key = notebook.probes_left, notebook.best_in_place, len(pool)
        if (costs := self._costs.get(key)) is None:
            costs = best_score(replace(self.workspace.problem, notebook=notebook, pool=pool))
            costs = replace(costs, weights=np.empty(0, np.int64))
            if len(self._costs) < _MOST_COSTS:
                self._costs[key] = costs
        return costs


_whole_game = lru_cache(maxsize=_MOST_GAMES)(_WholeGame)
_large_game = lru_cache(maxsize=_MOST_LARGE_TABLES)(_WholeGame)


def _has_resident(rules: Rules, params: AdviceParams) -> bool:
    """Say whether a game is plain, and is small or has a word list of a usual size."""
    words = rules.words
    if rules.probe_rule is not ProbeRule.ANY or rules.has_unplayable_secrets:
        return False
    if size_of(rules.secret_constraints + rules.probe_constraints) > _MOST_NODES:
        return False
    if words:
        return words.weights is None and len(words.probes) <= params.search.max_resident_words
    return _is_small(rules, params)


def _is_small(rules: Rules, params: AdviceParams) -> bool:
    return rules.secret_space.size * rules.probe_space.size <= params.search.max_resident_pairs
