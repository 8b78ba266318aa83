"""The vectorised scan takes one of several paths by size, so each is held to one plain formula."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from nextprobe_solver import FeedbackKind, Game, Notebook, Rules, Stop, compute_feedback
from nextprobe_solver.advice.problem import Problem
from nextprobe_solver.advice.search.costs import best_score
from nextprobe_solver.advice.search.kernels.solve import queue_probes
from nextprobe_solver.advice.search.workspace import Workspace, root_of
from nextprobe_solver.model.pool import CandidatePool
from support.random_games import alphabet, random_code

BRANCHING = 5


def least_depth(rank):
    return 1 + sum(rank >= start for start in (1, 6, 31, 156))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("size", [9, 70, 400])
@pytest.mark.parametrize(
    ("kind", "length"),
    [(FeedbackKind.COUNTS, 4), *((FeedbackKind.MARKS, length) for length in range(5, 10))],
)
def test_each_bound_is_the_sum_of_the_least_depths_by_rank(kind, length, size, weighted):
    rng = random.Random(size)
    rules = replace(Rules(length, alphabet(6)), feedback_kind=kind)
    secrets = sorted({random_code(rng, rules) for _ in range(size)})
    probes = sorted({*secrets, *(random_code(rng, rules) for _ in range(80))})
    weights = np.array([rng.uniform(1, 9) for _ in secrets]) if weighted else None
    codes = [np.array(codes, np.uint8) for codes in (secrets, probes)]
    problem = Problem(Notebook(Game(rules)), CandidatePool(codes[0], weights), codes[1], True)
    search = Workspace(problem, best_score(problem), Stop()).new_search()
    root_of(search)["branching"] = BRANCHING

    queue_probes(search)

    whole = search.stack.secrets["weight"].tolist()
    heaviest_first = sorted(zip(secrets, whole, strict=True), key=lambda pair: -pair[1])
    for index in rng.sample(range(len(probes)), 12):
        seen, bound = Counter(), 0
        for secret, weight in heaviest_first:
            feedback = compute_feedback(kind, secret, probes[index])
            bound += weight * (1 + (secret != probes[index]) * least_depth(seen[feedback]))
            seen[feedback] += 1
        assert search.queue.bounds[0, index] == pytest.approx(bound, rel=1e-5)
