"""What each RPC answers, through a real socket."""

import pytest

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb

WORDS = ["those", "chose", "whose", "prose", "geese", "trade", "wedge", "tarse"]


def texts(codes):
    return [code.text for code in codes]


def test_list_games_gives_the_rules_and_the_limits(client):
    response = client.list_games()
    games = {game.name: game for game in response.games}
    assert games.keys() == {
        *("mothfolio", "codebreaker", "codebreaker-hard", "word-guess"),
        *("mastermind", "bulls-and-cows", "wordle"),
        *("jotto", "word500", "word500-standard", "nerdle", "mini-nerdle", "primel"),
        "wordle-peaks",
        *("dordle", "quordle", "octordle", "fibble"),
    }
    assert all(game.description for game in response.games)
    assert games["codebreaker"].rules == pb.Rules(
        length=4,
        alphabet_size=6,
        alphabet=list("RGBYOP"),
        feedback_kind=pb.FEEDBACK_KIND_COUNTS,
        distinct_secret_symbols=True,
        distinct_probe_symbols=False,
        probe_rule=pb.PROBE_RULE_ANY,
        max_probes=10,
        scoring={
            "last_probe_points": 10,
            "points_per_spare_probe": 10,
            "loss_points_per_in_place": 2,
        },
    )
    assert not games["mastermind"].rules.HasField("scoring")
    assert (response.limits.max_rows, response.limits.max_message_bytes) == (256, 16 * 2**20)


def test_listed_rules_define_the_same_game_without_its_name(client):
    rules = next(game.rules for game in client.list_games().games if game.name == "codebreaker")
    named = client.list_candidates("codebreaker", ["RRGB=1,1"])
    assert client.list_candidates(None, ["RRGB=1,1"], rules=rules) == named


@pytest.mark.parametrize(
    ("game", "secret", "probe", "expected"),
    [
        ("mastermind", "1234", "1122", pb.Feedback(in_place=1, elsewhere=1, text="1,1")),
        ("mastermind", "1234", "0000", pb.Feedback(in_place=0, elsewhere=0, text="0,0")),
        ("codebreaker", "RRGB", "RGRR", pb.Feedback(in_place=1, elsewhere=2, text="1,2")),
        ("word-guess", "WEDGE", "DODGE", pb.Feedback(marks=[3, 3, 1, 1, 1], text="BBGGG")),
        ("wordle", "elder", "error", pb.Feedback(marks=[1, 3, 3, 3, 1], text="GBBBG")),
        ("wordle", "elder", "dregs", pb.Feedback(marks=[2, 2, 2, 3, 3], text="YYYBB")),
    ],
)
def test_compute_feedback(client, game, secret, probe, expected):
    assert client.compute_feedback(game, secret, probe).feedback == expected


@pytest.mark.parametrize("kind", ["counts", "in-place-only", "marks"])
def test_feedback_from_a_response_goes_into_the_next_request(client, kind):
    rules = {"length": 3, "alphabet": ["sun", "moon", "star"], "feedback_kind": kind}
    feedback = client.compute_feedback(None, [0, 1, 2], [2, 2, 0], rules=rules).feedback
    both = client.list_candidates(None, [([2, 2, 0], feedback)], rules=rules)
    assert pb.Code(text="sun moon star", symbols=[0, 1, 2]) in both.candidates
    feedback.ClearField("text")
    assert client.list_candidates(None, [([2, 2, 0], feedback)], rules=rules) == both


@pytest.mark.parametrize(
    ("engine", "number"), [("table", pb.ENGINE_TABLE), ("cp-sat", pb.ENGINE_CP_SAT)]
)
@pytest.mark.parametrize(
    ("game", "row", "count"), [("mastermind", "0011=1,1", 208), ("codebreaker", "RRGB=1,1", 84)]
)
def test_either_engine_lists_every_candidate_once(client, game, row, count, engine, number):
    page = client.list_candidates(game, [row], page_size=1000, engine=engine)
    assert len(page.candidates) == len(set(texts(page.candidates))) == count
    assert page.candidate_count == pb.Count(value=count, precision=pb.PRECISION_EXACT)
    assert (page.state, page.engine) == (pb.NOTEBOOK_STATE_OPEN, number)
    assert not page.warnings


def test_an_absent_copy_keeps_the_true_word(client):
    page = client.list_candidates("word-guess", ["geese=BBBGG"], words=WORDS)
    assert texts(page.candidates) == ["CHOSE", "PROSE", "TARSE", "THOSE", "WHOSE"]


def test_accented_letters_are_their_own_composed_or_not(client):
    words = ["ka\u0308fig", "kafig", "niños"]
    page = client.list_candidates("wordle", ["kafig=GBGGG"], words=words)
    assert texts(page.candidates) == ["KÄFIG"]


@pytest.mark.parametrize(
    ("game", "rows", "state"),
    [
        ("mastermind", ["0123=3,1"], pb.NOTEBOOK_STATE_CONTRADICTORY),
        ("mastermind", ["0123=3,3"], pb.NOTEBOOK_STATE_CONTRADICTORY),
        ("mastermind", ["0011=0,0", "2345=1,1", "0123=3,0"], pb.NOTEBOOK_STATE_CONTRADICTORY),
        ("codebreaker-hard", ["BYGPR=0,5", "PRBGY=1,0"], pb.NOTEBOOK_STATE_CONTRADICTORY),
        ("mastermind", ["0011=1,1", "0123=4,0"], pb.NOTEBOOK_STATE_SOLVED),
        ("mothfolio", ["0000=0,0"] * 8, pb.NOTEBOOK_STATE_OUT_OF_PROBES),
    ],
)
def test_a_game_that_cannot_go_on_is_an_answer_with_no_suggestion(client, game, rows, state):
    advice = client.suggest_probe(game, rows)
    assert advice.state == client.list_candidates(game, rows).state == state
    assert advice.state_message
    assert not advice.suggestions


def test_advice_goes_on_from_the_extra_probes(client):
    rules = {"words": {"secrets": WORDS, "extra_probes": ["guano", "piano"]}}
    advice = client.suggest_probe("wordle", ["piano=BBGGG"], rules=rules)
    assert advice.state == pb.NOTEBOOK_STATE_NOT_IN_WORD_LIST
    assert advice.candidate_count.value == 0
    assert advice.suggestions[0].probe.text == "GUANO"


def test_a_probe_that_cannot_be_the_secret_says_why(client):
    advice = client.suggest_probe("mastermind", ["0011=0,3"], strategy="knuth")
    (suggestion,) = advice.suggestions
    assert advice.candidate_count.value == 16
    assert not suggestion.is_candidate
    assert suggestion.largest_part.value == 4
    assert "4" in suggestion.reason
    assert "6" in suggestion.reason


def test_hard_mode_lets_absent_letters_return(client):
    def warnings(second_row):
        return client.list_candidates(
            "wordle",
            ["tarse=BGBBY", second_row],
            words=["tarse", "pagle", "those", "camel"],
            rules={"probe_rule": "reuse-hints"},
        ).warnings

    assert not warnings("pagle=BGBYY")
    assert "Row 2" in warnings("those=BBBBY")[0]


def test_under_the_consistent_rule_every_suggestion_is_a_candidate(client):
    def are_candidates(probe_rule):
        rules = {"probe_rule": probe_rule}
        advice = client.suggest_probe(
            "mastermind", ["0011=0,3"], rules=rules, strategy="knuth", limit=3
        )
        return [suggestion.is_candidate for suggestion in advice.suggestions]

    assert are_candidates("any") == [False] * 3
    assert are_candidates("consistent") == [True] * 3


def test_the_limit_gives_runners_up_in_order(client):
    advice = client.suggest_probe("mastermind", ["0011=0,3"], limit=3)
    assert len({suggestion.probe.text for suggestion in advice.suggestions}) == 3
    expected = [suggestion.expected_probes for suggestion in advice.suggestions]
    assert expected == sorted(expected)


def test_a_missing_round_is_warned_of(client):
    page = client.list_candidates("mothfolio")
    assert page.candidate_count.value == 6**4
    assert "6 symbols" in page.warnings[0]


def test_the_figures_of_a_suggestion(client):
    (best,) = client.suggest_probe("mothfolio", round=1).suggestions
    assert best.basis == pb.BASIS_OPTIMAL
    assert best.expected_probes == pytest.approx(905 / 256)
    assert best.expected_score == pytest.approx(180 - 10 * 905 / 256)
    assert best.win_chance == 1
    assert best.worst_case_probes >= 4
    assert 0 < best.entropy_bits < 4


def test_a_figure_that_was_not_computed_is_absent(client):
    (unscored,) = client.suggest_probe("mastermind", ["0011=0,3"]).suggestions
    assert unscored.HasField("expected_probes")
    assert not unscored.HasField("expected_score")


@pytest.mark.parametrize(
    ("game", "row", "words", "action"),
    [
        ("mothfolio", "0011=0,4", None, '{"type":"guess","symbols":[1,1,0,0]}'),
        ("codebreaker-hard", "RRRRR=0,0", None, "guess {text}"),
        ("word-guess", "tarse=GYYBG", WORDS, '{"type":"guess","word":"trade"}'),
        ("mastermind", "0011=0,4", None, "1100"),
    ],
)
def test_the_action_is_in_the_games_own_form(client, game, row, words, action):
    (best,) = client.suggest_probe(game, [row], words=words, strategy="knuth").suggestions
    assert best.action == action.replace("{text}", best.probe.text)


@pytest.mark.parametrize(
    ("heavy", "light", "is_proven"),
    [(3, 1, True), (0.75, 0.25, True), (3 * (2**40 + 1), 2**40 + 1, True), (0.3, 0.1, False)],
)
def test_weights_keep_their_ties(client, heavy, light, is_proven):
    words = {"secrets": ["ab", "cc", "dd", "de", "ed"], "weights": [heavy] * 2 + [light] * 3}
    rules = pb.Rules(length=2, max_probes=2, words=words)
    advice = client.suggest_probe(pb.Game(name="wordle", rules=rules))
    [best] = advice.suggestions
    assert best.probe.text in ("AB", "CC")
    assert (best.win_chance, best.expected_probes) == pytest.approx((2 / 3, 5 / 3))
    assert advice.proven_optimal == is_proven


def test_where_no_win_is_possible_advice_plays_for_the_points_of_a_loss(client):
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
    [best] = client.suggest_probe(pb.Game(rules=rules), ["102=YYB"]).suggestions
    assert (best.probe.text, best.win_chance, best.expected_score) == ("012", 0, 20)


def test_the_engine_is_the_one_that_did_the_work(client):
    game, rows = requests.game(rules={"length": 10, "alphabet_size": 10}), ["0123456789=2,4"]
    advice = client.suggest_probe(game, rows, effort="quick")
    assert advice.engine == pb.ENGINE_SAMPLE
    assert client.suggest_probe(game, rows, effort="quick", engine="sample") == advice
    assert client.list_candidates(game, rows, page_size=1).engine == pb.ENGINE_CP_SAT
    assert client.suggest_probe(game, ["0123456789=10,0"]).engine == pb.ENGINE_CP_SAT
    assert client.suggest_probe("mastermind", ["0011=1,1"]).engine == pb.ENGINE_TABLE


def test_hard_mode_gets_a_probe_where_only_an_unplayable_secret_is_left(client):
    rules = {"length": 6, "alphabet_size": 10, "feedback_kind": "marks"}
    game = requests.game(
        rules=rules | {"distinct_probe_symbols": True, "probe_rule": "reuse-hints"}
    )
    rows = ["853407=BYYYBB", "134526=YYGGYB", "214539=GGGGGB", "214536=GGGGGB"]
    [best] = client.suggest_probe(game, rows).suggestions
    assert best.probe.text in ("214530", "214537", "214538")
    assert best.reason == "It cannot be the secret, but it is legal."
