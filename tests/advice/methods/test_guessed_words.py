import itertools
import math
import random
from collections import defaultdict

import numpy as np
import pytest

from nextprobe_solver import (
    Basis,
    Effort,
    FeedbackKind,
    Rules,
    Solver,
    Strategy,
    compute_feedback,
)
from nextprobe_solver.advice.choose import choose
from nextprobe_solver.advice.kernels.expectation import PART, Priors, expect_remaining
from nextprobe_solver.advice.kernels.matrix import make_matrix
from nextprobe_solver.advice.params import TableParams
from nextprobe_solver.advice.position import Position
from nextprobe_solver.arena.deals import Deal
from nextprobe_solver.arena.self_play import Ending, play
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.model.notebook import probe_objection
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.questions.suggestions import describe
from support.random_games import alphabet, random_code
from support.tasks import task_for

SOLVER = Solver()
CATALOG = SOLVER.catalog


def advise(*rows, game="word-guess", rules=None, rejected=(), known=(), **options):
    game = CATALOG.game(game, rules=rules)
    notebook = CATALOG.notebook(game, rows, rejected_words=rejected, known_words=known)
    return notebook, SOLVER.suggest_probe(notebook, **options)


def ending_of(secret, dictionary):
    """Follow the advice in a game that accepts only the words of the dictionary."""
    game = CATALOG.game("word-guess")

    def next_probe(rows, rejected):
        given = [(row.probe, row.feedback_text) for row in rows]
        return advise(*given, rejected=list(map(game.text, rejected)))[1].suggestions[0].probe

    def accepts(probe):
        return game.text(probe).lower() in dictionary

    [outcome] = play(game.rules, [Deal((read_code(game, secret),))], next_probe, accepts)
    return outcome.ending


@pytest.mark.parametrize("length", [3, 7])
def test_the_remaining_probes_are_the_average_over_every_dictionary(length):
    rng, rules = random.Random(length), Rules(length, alphabet(2), FeedbackKind.MARKS)
    words = list({random_code(rng, rules) for _ in range(9)})
    chances = np.array(sorted((rng.random() for _ in words), reverse=True))
    matrix = make_matrix(rules, *[np.array(words, np.uint8)] * 2, TableParams())
    priors = Priors(chances, chances, np.zeros(256, PART), np.empty(len(words), np.int64))
    remaining = np.empty((len(words), 4))
    expect_remaining(matrix, priors, np.arange(len(words)), np.arange(len(words)), remaining)

    expected = np.zeros((len(words), 2))
    for held in itertools.product([False, True], repeat=len(words)):
        chance = math.prod(np.where(held, chances, 1 - chances))
        for index, probe in enumerate(words):
            parts = defaultdict(int)
            for secret in set(itertools.compress(words, held)) - {probe}:
                parts[compute_feedback(rules.feedback_kind, secret, probe)] += 1
            expected[index] += chance * (sum(parts.values()) - np.array([0, len(parts)]))
    assert remaining[:, :2] == pytest.approx(expected)


@pytest.mark.parametrize("game", ["word-guess", "wordle"])
@pytest.mark.parametrize("probe_rule", ["any", "reuse-hints"])
@pytest.mark.parametrize("strategy", [Strategy.BEST_SCORE, Strategy.ENTROPY])
def test_advice_is_legal_and_claims_no_proof(game, probe_rule, strategy):
    rules = {"probe_rule": probe_rule}
    notebook, advice = advise(
        "trade=BYBBG", game=game, rules=rules, rejected=["horse"], strategy=strategy, limit=20
    )
    assert len({each.probe for each in advice.suggestions}) == 20
    assert not advice.proven_optimal
    for each in advice.suggestions:
        assert not probe_objection(notebook.game, notebook.rows, each.probe)
        assert notebook.game.text(each.probe) not in ("HORSE", "TRADE")
        assert 0 < each.acceptance_chance <= 1
        if strategy is Strategy.BEST_SCORE:
            assert each.outlook.basis is Basis.ESTIMATE
            assert 1.8 < each.outlook.expected_probes < 3.5


def test_the_last_probe_is_a_candidate_however_unlikely():
    rows = ["trace=BBBBB", "sound=BBBBB", "build=BBYBB", "phony=BBBBG", "milky=BGBBG"]
    assert {each.is_candidate for each in advise(*rows, limit=5)[1].suggestions} == {True}


@pytest.mark.parametrize("secret", ["texas", "xylem", "hound", "pygmy"])
def test_names_rare_words_and_families_are_found(secret):
    others = "trace trade sound bound mound pound wound round world light month thumb whole"
    assert ending_of(secret, {secret, *others.split()}) is Ending.WON


def test_a_known_word_is_sure_to_be_accepted_and_comes_before_an_equal():
    notebook, advice = advise("sound=BGGGG", "whelp=BBBBB", "brief=BBBBB", known=["mound"])
    assert notebook.game.text(advice.suggestions[0].probe) == "MOUND"
    assert advice.suggestions[0].acceptance_chance == 1


def test_no_win_is_called_certain_and_no_score_ignores_a_likely_loss():
    outlook = advise("trade=BYBBG", strategy=Strategy.FEWEST_WORST_CASE)[1].suggestions[0].outlook
    assert outlook.win_chance != 1
    assert outlook.worst_case_probes is None
    short = advise("trade=BYBBG", rules={"max_probes": 4})[1].suggestions[0].outlook
    assert short.expected_score is None


def test_a_candidate_that_a_cut_short_list_lacks_keeps_its_own_chance_of_acceptance():
    notebook = CATALOG.notebook(CATALOG.game("word-guess"))
    words = notebook.rules.words
    first_few = CandidatePool(words.secrets[:50], words.weights[:50], is_complete=False)
    task = task_for(Position.of_one_board(notebook, first_few), limit=20, effort=Effort.QUICK)
    suggestions = describe(task, choose(task).choices)
    at_hand = set(map(tuple, first_few.codes.tolist()))
    chances = dict(zip(map(tuple, words.probes.tolist()), words.acceptance, strict=True))
    others = [each for each in suggestions if each.is_candidate and each.probe not in at_hand]
    assert others
    assert all(each.acceptance_chance == chances[each.probe] for each in others)
