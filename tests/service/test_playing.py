"""PlayGame referees a game from its seed and its probes."""

import io

import pytest

from nextprobe import BadRequestError, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.program import run
from nextprobe_solver import Catalog, Solver
from nextprobe_solver.arena import WordGuess

GAMES = [game.name for game in Catalog().games()]
SLOW_TO_ADVISE = {"dordle", "quordle", "octordle", "fibble", "nerdle", "jotto", "word500"}
SLOW_TO_ADVISE |= {"word500-standard"}


def secrets_of(client, game, seed=0, **options):
    return client.play_game(game, seed=seed, give_up=True, **options).secrets


@pytest.mark.parametrize("name", sorted({*GAMES} - SLOW_TO_ADVISE))
def test_the_advice_wins(client, connection, name):
    probes = []
    while (play := client.play_game(name, probes, seed=1)).state == pb.NOTEBOOK_STATE_OPEN:
        assert (play.problem, play.secrets, play.HasField("score")) == ("", [], False)
        request = pb.SuggestProbeRequest(notebook=play.notebook, effort=pb.EFFORT_QUICK)
        probes.append(connection.suggest_probe(request).suggestions[0].probe)
    assert (play.state, play.secrets) == (pb.NOTEBOOK_STATE_SOLVED, probes[-1:])


@pytest.mark.parametrize("name", GAMES)
def test_the_rows_are_those_of_the_plain_feedback_function(client, connection, catalog, name):
    rules, secrets = catalog.game(name).rules, secrets_of(client, name, 2)
    probes = [*secrets_of(client, name, 3)[:1], *secrets]
    play = client.play_game(name, probes, seed=2)
    rows = play.notebook.rows
    assert (play.state, play.secrets) == (pb.NOTEBOOK_STATE_SOLVED, secrets)
    assert play.HasField("score") == bool(rules.scoring)
    for board, secret in enumerate(secrets):
        is_solved = False
        for row in rows:
            shown = (row.board_feedbacks or [row.feedback])[board]
            true = str(rules.feedback(secret.symbols, row.probe.symbols))
            if is_solved:
                assert shown == pb.Feedback()
            elif rules.false_marks and row.probe != secret:
                assert sum(a != b for a, b in zip(shown.text, true, strict=False)) == 1
            else:
                assert shown.text == true.removesuffix(",won")
            is_solved |= row.probe == secret
    for count in range(len(probes)):
        earlier = client.play_game(name, probes[:count], seed=2).notebook.rows
        assert earlier == rows[: count + (name == "fibble")]
    check = connection.check_notebook(pb.CheckNotebookRequest(notebook=play.notebook))
    assert (check.state, check.verdict) == (pb.NOTEBOOK_STATE_SOLVED, pb.VERDICT_VALID)


@pytest.mark.parametrize(
    ("name", "probe", "problem", "rejected"),
    [
        ("wordle", "zzzzz", "ZZZZZ is not a word that the game knows.", ["ZZZZZ"]),
        ("primel", "10000", "10000 is not a prime that the game knows.", ["10000"]),
        ("nerdle", "0+5+5=10", "The game does not take 0+5+5=10: no number on", ["0+5+5=10"]),
        ("nerdle", "12+34=99", "The game does not take 12+34=99: its left side", ["12+34=99"]),
        ("wordle", "four", "'four' has 4 symbols, but the game's length is 5.", []),
        ("mastermind", "", "The probe is empty.", []),
        ("mastermind", [0, 0, 0, 9], "Position 4 holds no symbol", []),
        ("bulls-and-cows", "0011", "0011 ", []),
    ],
)
def test_a_refused_probe_uses_no_turn(client, name, probe, problem, rejected):
    play = client.play_game(name, [probe, probe])
    assert play.problem.startswith(problem)
    assert (play.notebook.rows, play.notebook.rejected_words) == ([], rejected)
    later = client.play_game(name, [probe, *secrets_of(client, name)])
    assert (later.problem, len(later.notebook.rows)) == ("", 1)
    assert later.notebook.rejected_words == rejected


def test_a_probe_rule_is_enforced(client):
    play = client.play_game("mastermind", ["0011", "0011"], rules={"probe_rule": "consistent"})
    assert play.problem == "0011 does not agree with row 1, as every probe must."


def test_a_loss_and_giving_up_show_the_secret_and_the_score(client):
    (secret,) = secrets_of(client, "codebreaker")
    near = [*secret.symbols[:3], secret.symbols[0]]
    lost = client.play_game("codebreaker", [near] * 10 + [secret])
    assert (lost.state, lost.secrets, lost.score) == (pb.NOTEBOOK_STATE_OUT_OF_PROBES, [secret], 6)
    assert lost.problem == "The game is over, and takes no more probes."
    left = client.play_game("codebreaker", [near], give_up=True)
    assert (left.state, left.secrets, left.score) == (pb.NOTEBOOK_STATE_OPEN, [secret], 6)
    assert left.state_message.startswith("The game was given up after 1 probe.")
    assert client.play_game("codebreaker", [near, secret], give_up=True).score == 90


def test_a_guessed_dictionary_hides_familiar_words_and_takes_rare_ones(client, catalog):
    guess = catalog.game("wordle")
    words = map(guess.text, guess.rules.words.secrets.tolist())
    chances = dict(zip(words, guess.rules.words.weights, strict=True))
    hidden = {each.text for seed in range(10) for each in secrets_of(client, "octordle", seed)}
    assert len(hidden) > 60
    assert min(chances[word] for word in hidden) > 0.9
    play = client.play_game("word-guess", ["abyss", "nymph", "cakes"])
    assert (len(play.notebook.rows), play.warnings) == (3, [])


def test_a_seed_deals_what_it_does_in_the_terminal(client, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    run(["play", "wordle", "--seed", "7"])
    assert f"The secret was {secrets_of(client, 'wordle', 7)[0].text}." in capsys.readouterr().out
    word = secrets_of(client, "word-guess", 7)[0].text
    assert WordGuess(7).act({"type": "guess", "word": word}).result == "win"


def test_the_weights_of_a_given_list_are_kept(client):
    rules = {"words": {"secrets": ["книга", "жизнь"], "weights": [1, 1e-9]}}
    hidden = {secrets_of(client, "wordle", seed, rules=rules)[0].text for seed in range(12)}
    assert hidden == {"КНИГА"}


def test_a_large_board_is_dealt_anew_for_a_negative_seed(client):
    rules = {"length": 20, "alphabet_size": 30}
    assert secrets_of(client, None, 1, rules=rules) != secrets_of(client, None, -1, rules=rules)


@pytest.mark.parametrize(("name", "count"), [("no-such-game", 257), ("fibble", 256)])
def test_too_many_probes_are_refused(connection, name, count):
    with pytest.raises(BadRequestError, match=f"probes: there are {count}, but the limit is"):
        connection.play_game(requests.play_game(name, ["crane"] * count))


def test_the_library_deals_the_same_game(client, catalog):
    play = Solver(catalog).play_game(catalog.game("dordle"), ["crane", "zzzzz"], give_up=True)
    assert play.secrets == tuple(tuple(each.symbols) for each in secrets_of(client, "dordle"))
    assert (len(play.notebook.rows), play.rejected_words) == (1, ("ZZZZZ",))


def test_a_constraint_that_leaves_few_words_does_not_let_in_the_rare_ones(client):
    rules = {"secret_constraints": ["p1 == Z", "p2 == E"]}
    hidden = {secrets_of(client, "wordle", seed, rules=rules)[0].text for seed in range(12)}
    assert hidden <= {"ZEBRA", "ZESTY"}


def test_a_refused_probe_that_spells_no_word_is_not_a_rejected_word(client):
    rules = {"length": 2, "alphabet": ["a", "b", "cc"], "words": {"secrets": ["aa"]}}
    play = client.play_game(None, ["a cc"], rules=rules)
    assert play.problem == "a cc is not a word that the game knows."
    assert not play.notebook.rejected_words
