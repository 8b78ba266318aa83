"""With the usual thresholds, the laws hold and estimates lie near the truth.

To print how near, on so many games with lies or boards:

    PYTHONPATH=tests python tests/advice/test_laws.py 2000
"""

import random
import sys
from collections import defaultdict
from statistics import fmean

from nextprobe_solver import Solver, Strategy
from support.laws import LAWS, LAWS_OF_WHOLE_POOLS, Trial, errors_of
from support.seeds import TIMES
from support.tiny_games import tiny_game
from support.varied_games import CATALOG


def measure(games, plain_share):
    errors = defaultdict(list)
    for seed in range(games):
        rng = random.Random(seed)
        game = tiny_game(rng, plain_share)
        trial = Trial(game, Solver(CATALOG), rng.choice(list(Strategy)), rng.choice([1, 3, 20]))
        for law in LAWS + LAWS_OF_WHOLE_POOLS:
            law(trial)
        for name, error in errors_of(trial).items():
            errors[name].append(float(error))
    return errors


def test_the_laws_hold_and_estimates_lie_near_the_truth():
    errors = measure(100 * TIMES, plain_share=0.25)
    assert len(errors["expected probes"]) > 25 * TIMES
    assert all(fmean(each) < 0.07 for each in errors.values()), errors
    assert max(errors["expected probes"]) < 1


if __name__ == "__main__":
    for name, found in measure(int(sys.argv[1]), plain_share=0).items():
        high = sorted(found)[len(found) * 95 // 100]
        figures = f"mean {fmean(found):.3f}, 95% {high:.3f}, most {max(found):.3f}"
        print(f"{name}: {figures} of {len(found)}")
