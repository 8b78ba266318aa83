"""Inputs that once got a wrong answer, with the right ones, through gRPC."""

import itertools
import random

import grpc
import pytest

from nextprobe import BusyError, requests
from nextprobe.connection import Connection
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.service import Service
from nextprobe_server.serving import Server
from nextprobe_solver import Solver, Strategy
from support.varied_games import advice_params

SYLLABLES = "bcdfg", "aeiou", "lmnrst", "aeiou", "hkpv", "ijxy"
MADE_UP = ["".join(letters).upper() for letters in itertools.product(*SYLLABLES)]
NUMBERS = [str(number) for number in range(100_000, 300_000, 11)]


def ask(connection, rpc, game, *rows, **options):
    game = requests.game(game) if isinstance(game, str) else game
    return getattr(connection, rpc)(getattr(requests, rpc)(game, *rows, **options))


@pytest.mark.parametrize("words", [MADE_UP, NUMBERS], ids=["letters", "digits"])
def test_a_large_list_gets_a_listed_word_that_was_not_rejected(connection, words):
    game = requests.game("wordle", rules={"length": 6}, words=words)
    first = ask(connection, "suggest_probe", game, effort="quick").suggestions[0].probe.text
    again = ask(connection, "suggest_probe", game, rejected_words=[first], effort="quick")
    second = again.suggestions[0].probe.text
    assert {first, second} <= set(words)
    assert first != second


def test_a_word_from_a_sample_tells_nearly_as_much_as_the_best_listed_one():
    rng, solver = random.Random(0), Solver()
    letters, shares = "etaoinshrdlu", range(24, 0, -2)
    words = sorted({"".join(rng.choices(letters, shares, k=5)) for _ in range(3_000)})
    game = solver.catalog.game("wordle", rules={"words": {"secrets": words}})
    notebook = solver.catalog.notebook(game)
    [best] = solver.suggest_probe(notebook, strategy=Strategy.ENTROPY).suggestions
    params = advice_params(
        sample={"rated_candidates": 800, "rated_probes": 1_600}, budget={"normal_work": 10_000}
    )
    advice = Solver(params=params).suggest_probe(notebook)
    assert "from a sample" in advice.status.warnings[0]
    assert advice.suggestions[0].entropy_bits > best.entropy_bits - 0.06


def test_a_sample_of_a_weighted_list_keeps_the_words_that_matter():
    params = advice_params(
        sample={"rated_candidates": 20, "rated_probes": 40}, budget={"normal_work": 10}
    )
    words = ["".join(code) for code in itertools.product("abcdefgh", repeat=3)] + ["xyz", "zyx"]
    weights = [1e6 if word[1] == "y" else 1 for word in words]
    solver = Solver(params=params)
    game = solver.catalog.game(
        "wordle", rules={"length": 3, "words": {"secrets": words, "weights": weights}}
    )
    [best] = solver.suggest_probe(solver.catalog.notebook(game)).suggestions
    assert game.text(best.probe) in ("XYZ", "ZYX")


@pytest.mark.parametrize(
    ("heavy", "light", "is_proven"),
    [(3, 1, True), (0.75, 0.25, True), (3 * (2**40 + 1), 2**40 + 1, True), (0.3, 0.1, False)],
)
def test_weights_keep_their_ties(connection, heavy, light, is_proven):
    words = {"secrets": ["ab", "cc", "dd", "de", "ed"], "weights": [heavy] * 2 + [light] * 3}
    rules = pb.Rules(length=2, max_probes=2, words=words)
    advice = ask(connection, "suggest_probe", pb.Game(name="wordle", rules=rules))
    [best] = advice.suggestions
    assert best.probe.text in ("AB", "CC")
    assert (best.win_chance, best.expected_probes) == pytest.approx((2 / 3, 5 / 3))
    assert advice.proven_optimal == is_proven


def test_a_string_that_the_lexicon_lacks_is_never_the_best_probe(connection):
    first, second = ask(
        connection, "review_notebook", "word-guess", ["light=BGGGG", "mnfrs=BBBBB"], effort="quick"
    ).rows
    assert first.legal
    assert (second.HasField("legal"), second.problem) == (False, "MNFRS is not in the lexicon")
    assert second.regret == 0
    again = ask(
        connection,
        "review_notebook",
        "word-guess",
        ["light=BGGGG", f"{second.best_probe.text}=BBBBB"],
        effort="quick",
    )
    assert again.rows[1].legal


@pytest.mark.parametrize(
    ("game", "rows", "rejected", "problem"),
    [
        (
            requests.game("mastermind", rules={"distinct_probe_symbols": True}),
            ["0011=1,0"],
            [],
            "repeats 0",
        ),
        (
            requests.game("mastermind", rules={"probe_rule": "consistent"}),
            ["0011=0,0", "0234=1,1"],
            [],
            "row 1",
        ),
        (requests.game("wordle", words=["light", "might"]), ["sight=BGGGG"], [], "not in the word"),
        (requests.game("word-guess"), ["trade=BBBBB"], ["trade"], "among the rejected words"),
    ],
)
def test_a_row_that_breaks_the_rules_is_marked_and_has_no_regret(
    connection, game, rows, rejected, problem
):
    *earlier, row = ask(connection, "review_notebook", game, rows, rejected_words=rejected).rows
    assert all(each.legal and not each.problem for each in earlier)
    assert (row.HasField("legal"), row.legal, row.HasField("regret")) == (True, False, False)
    assert problem in row.problem
    assert row.best_probe.text not in ("", row.probe.text)


def test_where_no_win_is_possible_advice_plays_for_the_points_of_a_loss(connection):
    rules = pb.Rules(
        length=3,
        alphabet_size=3,
        feedback_kind=pb.FEEDBACK_KIND_MARKS,
        distinct_probe_symbols=True,
        max_probes=2,
        scoring=pb.Scoring(
            last_probe_points=30, points_per_spare_probe=1, loss_points_per_in_place=10
        ),
    )
    [best] = ask(connection, "suggest_probe", pb.Game(rules=rules), ["102=YYB"]).suggestions
    assert (best.probe.text, best.win_chance, best.expected_score) == ("012", 0, 20)


def test_the_engine_is_the_one_that_did_the_work(connection):
    game, rows = requests.game(rules={"length": 10, "alphabet_size": 10}), ["0123456789=2,4"]
    advice = ask(connection, "suggest_probe", game, rows, effort="quick")
    assert advice.engine == pb.ENGINE_SAMPLE
    assert ask(connection, "suggest_probe", game, rows, effort="quick", engine="sample") == advice
    assert ask(connection, "list_candidates", game, rows, page_size=1).engine == pb.ENGINE_CP_SAT
    assert ask(connection, "suggest_probe", game, ["0123456789=10,0"]).engine == pb.ENGINE_CP_SAT
    assert ask(connection, "suggest_probe", "mastermind", ["0011=1,1"]).engine == pb.ENGINE_TABLE


class LateSolver(Solver):
    """Its searches start when their deadline has already come, as those of a crowded server do."""

    def suggest_probe(self, notebook, *, stop, **options):
        stop.set()
        return super().suggest_probe(notebook, stop=stop, **options)


def test_a_call_with_no_time_left_gets_a_legal_probe_or_an_error_to_retry():
    rows = [
        "0 1 2 3 4 5 6 7=1,3",
        "8 9 10 11 0 1 2 3=0,4",
        "4 4 5 5 6 6 7 7=1,1",
        "0 0 1 1 8 8 9 9=2,1",
        "1 0 3 2 5 4 9 8=2,3",
    ]
    board = {"length": 8, "alphabet_size": 12}
    with Server(Service(LateSolver())) as server, Connection(server.address) as connection:
        advice = ask(connection, "suggest_probe", requests.game(rules=board), rows)
        assert (len(advice.suggestions), advice.cut_short) == (1, True)
        assert advice.state_message.startswith("The deadline came")
        for rules in {"probe_rule": "consistent"}, {"max_probes": 6}:
            with pytest.raises(BusyError, match="before a probe was found") as busy:
                ask(connection, "suggest_probe", requests.game(rules=board | rules), rows)
            assert (busy.value.code, busy.value.retry_after) == (
                grpc.StatusCode.RESOURCE_EXHAUSTED,
                1,
            )


def test_hard_mode_gets_a_probe_where_only_an_unplayable_secret_is_left(connection):
    rules = {"length": 6, "alphabet_size": 10, "feedback_kind": "marks"}
    game = requests.game(
        rules=rules | {"distinct_probe_symbols": True, "probe_rule": "reuse-hints"}
    )
    rows = ["853407=BYYYBB", "134526=YYGGYB", "214539=GGGGGB", "214536=GGGGGB"]
    [best] = ask(connection, "suggest_probe", game, rows).suggestions
    assert best.probe.text in ("214530", "214537", "214538")
    assert best.reason == "It cannot be the secret, but it is legal."


def test_the_last_bits_of_decimal_weights_do_not_decide_a_review(connection):
    words = {"secrets": ["ab", "cc", "dd", "de", "ed"], "weights": [0.3, 0.3, 0.1, 0.1, 0.1]}
    game = requests.game("wordle", rules={"length": 2, "max_probes": 2, "words": words})
    [row] = ask(connection, "review_notebook", game, ["dd=BB"]).rows
    assert row.best_probe.text in ("AB", "CC")
    assert row.regret == pytest.approx(2 / 9)


def test_a_last_probe_from_the_wider_list_is_not_said_to_be_hopeless(connection):
    words = {"secrets": ["light"], "extra_probes": ["might", "crane"]}
    game = requests.game("wordle", rules={"max_probes": 2, "words": words})
    advice = ask(connection, "suggest_probe", game, ["light=BGGGG"], strategy="knuth")
    assert (advice.suggestions[0].probe.text, advice.warnings) == ("MIGHT", [])
