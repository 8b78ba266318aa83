"""Every engine answers every question of the protocol as brute force does."""

import random
from itertools import chain

import pytest

from nextprobe_solver import Engine, Rules, Stop
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.engines.claims import Claim
from nextprobe_solver.engines.cpsat.engine import CpSatEngine
from nextprobe_solver.engines.params import EngineParams
from nextprobe_solver.engines.sampler.engine import SamplerEngine
from nextprobe_solver.engines.table import TableEngine
from nextprobe_solver.model.clues import row_clues
from support.random_games import (
    all_secrets,
    alphabet,
    as_tuples,
    naive_candidates,
    random_code,
    random_rows,
    random_rules,
)
from support.seeds import TIMES

ENGINES = {
    "table": lambda rules: TableEngine(rules, Stop()),
    "CP-SAT": lambda rules: CpSatEngine(rules, Stop(), EngineParams.budget),
    "sampler": lambda rules: SamplerEngine(rules, Stop(), EngineParams.budget),
}


def refuted_by(rules, candidates):
    claims = set()
    for symbol in range(rules.alphabet_size):
        for position in range(rules.length):
            if all(code[position] != symbol for code in candidates):
                claims.add(Claim(symbol, position))
        for copies in range(rules.length + 1):
            if all(code.count(symbol) != copies for code in candidates):
                claims.add(Claim(symbol, None, copies))
    return claims


@pytest.mark.parametrize("name", ENGINES)
@pytest.mark.parametrize("seed", range(12 * TIMES))
def test_an_engine_answers_every_question(name, seed):
    rng = random.Random(seed)
    rules = random_rules(rng, max_secrets=100)
    if name == "sampler":  # A list of words always goes to the table.
        rules = rules.without_words
    rows = random_rows(rng, rules, rng.randint(1, 3), false_rows=seed % 2)
    clues = row_clues(rules, rows)
    truth = naive_candidates(rules, rows)
    engine = ENGINES[name](rules)

    pool = engine.candidates(clues)
    assert (as_tuples(pool.codes), pool.is_complete) == (truth, True)
    assert engine.page(clues, truth[0] if truth else None, 2).codes == truth[1:3]

    some = engine.some(clues, 2).codes
    assert len({*some} & {*truth}) == len(some) == min(len(truth), 2)
    assert engine.seconds_spent > 0

    trial = engine.trial(clues)
    assert trial.holds is bool(truth)
    assert truth or not naive_candidates(rules, [rows[index] for index in trial.core])

    probe = random_code(rng, rules)
    feedbacks = sorted({rules.feedback(code, probe) for code in truth})
    assert engine.feedbacks(clues, probe, 999) == (tuple(feedbacks), True)

    faulty = rules.feedback_rule.faulty_feedback
    for variant in chain(*rules.feedback_rule.variants.values()):
        assert engine.explains(rows, variant) is any(
            all(faulty(variant, code, row.probe) == row.feedback for row in rows)
            for code in all_secrets(rules)
        )

    assert engine.refute(clues, pool.codes[: seed % 3]) == (refuted_by(rules, truth), True)


@pytest.mark.parametrize(
    ("length", "needs", "chosen"),
    [
        (9, {"for_witnesses": True}, TableEngine),
        (9, {"forced": Engine.CP_SAT}, CpSatEngine),
        (10, {"for_witnesses": True}, CpSatEngine),
        (10, {"for_witnesses": True, "forced": Engine.TABLE}, TableEngine),
        (11, {}, TableEngine),
        (12, {}, SamplerEngine),
    ],
)
def test_the_choice_follows_the_size_and_the_need(length, needs, chosen):
    assert type(choose_engine(Rules(length, alphabet(4)), Stop(), **needs)) is chosen
