import math
import random
from pathlib import Path

import pytest

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.commands.bench import Answer, summarize
from nextprobe_server.service import Service
from nextprobe_solver import Rules
from nextprobe_solver.arena.drawing import sample_secrets
from nextprobe_solver.arena.self_play import Ending, Outcome
from support import random_games
from support.random_games import alphabet, random_rules


def test_the_first_stage_of_mothfolio_through_a_server(cli, server):
    report = cli(f"bench mothfolio --round 1 --json --server {server.address}").json
    assert (report["games"], report["totalProbes"], report["gamesLost"]) == (256, 905, 0)
    assert report["meanScore"] == pytest.approx(100 + 10 * (8 - 905 / 256))
    assert sum(int(probes) * games for probes, games in report["histogram"].items()) == 905
    assert report["answersProven"] == report["answers"]
    assert (report["isSample"], report["standardError"]) == (False, None)


def test_the_report_for_people(cli):
    lines = cli("bench codebreaker --strategy knuth").out.splitlines()
    assert lines[:5] == [
        "Games            360 (every secret)",
        "Total probes     1,485",
        "Mean probes      4.1250",
        "Mean score       68.75",
        "Games lost       0",
    ]
    histogram = lines[lines.index("") + 2 :]
    assert sum(int(line.split()[1]) for line in histogram) == 360


def test_an_opening_is_played_unasked_and_losses_score(cli, games_dir):
    report = cli(
        "bench coins --games games --opening hh --max-probes 1 --scoring 9,0,2 --json"
    ).json
    # HH wins 9 points, HT and TH have one in place for 2 points each, and TT has none.
    assert (report["gamesLost"], report["histogram"], report["meanScore"]) == (3, {"1": 1}, 13 / 4)
    assert (report["answers"], report["answerSeconds"]) == (0, None)


def test_a_seed_fixes_the_sample(cli):
    def histogram(seed):
        return cli(f"bench mothfolio --round 1 --sample 60 --seed {seed} --json").json["histogram"]

    assert histogram(1) == histogram(1) != histogram(2)
    assert not cli("bench --length 2 --alphabet-size 2 --sample 60 --json").json["isSample"]


def test_a_sample_of_a_board_too_large_to_list(cli):
    report = cli("bench --length 16 --alphabet-size 16 --max-probes 1 --sample 5 --json").json
    assert (report["games"], report["gamesLost"], report["isSample"]) == (5, 5, True)


def test_games_with_no_advice_are_undecided(cli, monkeypatch):
    monkeypatch.setattr(Service, "suggest_probe", lambda *_: pb.SuggestProbeResponse())
    result = cli("bench mastermind --sample 3 --json")
    assert (result.status, result.json["gamesUndecided"], result.json["gamesLost"]) == (4, 3, 0)


def test_wrong_rows_are_dealt_by_the_seed_and_cost_probes(cli):
    line = "bench --length 2 --alphabet-size 4 --json"
    doubted = f"{line} --max-wrong-rows 1 --sample 40 --effort quick"
    report = cli(doubted).json
    assert (report["games"], report["shareWon"], report["isSample"]) == (40, 1, True)
    assert report["meanProbes"] > cli(line).json["meanProbes"]
    assert report["histogram"] == cli(doubted).json["histogram"]
    assert report["histogram"] != cli(f"{doubted} --seed 1").json["histogram"]


@pytest.fixture
def questions(cli, monkeypatch):
    """Has the service suggest the first of a few words that is neither rejected nor played."""
    Path("few.txt").write_text("light\nnight\nsight\n")
    asked = []

    def suggest_probe(self, request):
        notebook = request.notebook
        asked.append(notebook)
        used = {word.lower() for word in notebook.rejected_words}
        rows = self.read_notebook(pb.ReadNotebookRequest(notebook=notebook)).rows
        used |= {row.probe.text.lower() for row in rows}
        word = next(w for w in ("eight", "light", "might", "night", "sight") if w not in used)
        symbols = [ord(letter) - ord("a") for letter in word]
        return pb.SuggestProbeResponse(suggestions=[{"probe": {"symbols": symbols}}])

    monkeypatch.setattr(Service, "suggest_probe", suggest_probe)
    return asked


def test_the_solver_is_not_told_the_dictionary(cli, questions):
    report = cli("bench word-guess --dictionary few.txt --json").json
    assert (report["games"], report["totalProbes"], report["learningGames"]) == (3, 6, 0)
    assert (report["meanRejections"], report["mostRejections"]) == (5 / 3, 2)
    told = {asked.game.rules.HasField("words") or bool(asked.known_words) for asked in questions}
    assert told == {False}
    assert "Rejections       1.67 a game, at most 2" in cli("bench wordle --dictionary few.txt").out


def test_extra_probes_are_accepted_besides_the_dictionary(cli, questions):
    Path("extra.txt").write_text("eight\n")
    report = cli("bench wordle --dictionary few.txt --extra-probes extra.txt --json").json
    assert (report["games"], report["totalProbes"], report["mostRejections"]) == (3, 9, 1)


def test_the_measured_games_have_the_memory_as_learning_left_it(cli, questions):
    report = cli("bench word-guess --dictionary few.txt --learn 20 --json").json
    assert (report["meanRejections"], report["answers"], report["learningGames"]) == (0, 3, 20)
    assert not questions[0].rejected_words
    for notebook in questions[-3:]:
        assert notebook.rejected_words == ["eight", "might"]
        assert notebook.known_words == ["light", "night", "sight"]


def test_the_real_advice_finds_the_words_of_an_untold_dictionary(cli):
    Path("few.txt").write_text("light\nnight\nsight\nright\n")
    line = "bench word-guess --dictionary few.txt --opening light --probe-rule consistent --json"
    report = cli(f"{line} --effort quick").json
    assert (report["games"], report["gamesLost"], report["gamesUndecided"]) == (4, 0, 0)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("word-guess", "--dictionary FILE"),
        ("mastermind --dictionary few.txt", "--dictionary: needs a game whose dictionary is"),
        ("wordle --words few.txt --dictionary few.txt", "without --words"),
        ("wordle --words few.txt --learn 5", "--learn"),
        ("wordle --dictionary few.txt --learn 1000001", "too many"),
        ("wordle --dictionary few.txt --length 4", "few.txt: line 1: 'light'"),
        ("wordle --dictionary few.txt", "few.txt: line 2: 'niños' holds 'ñ'"),
    ],
)
def test_bad_dictionaries(cli, line, cause):
    Path("few.txt").write_text("light\nniños\n", encoding="utf-8")
    result = cli(f"bench {line}")
    assert (result.status, cause in result.err) == (2, True), result.err


def test_a_sample_holds_different_legal_secrets():
    for seed in range(100):
        rng = random.Random(seed)
        rules = random_rules(rng)
        size = rng.randint(1, rules.secret_count)
        sample = sample_secrets(rules, size, rng)
        assert len(set(sample) & set(random_games.all_secrets(rules))) == len(sample) == size
    assert len(set(sample_secrets(Rules(32, alphabet(64)), 50, rng))) == 50


def test_the_standard_error_and_the_times():
    outcomes = [Outcome(Ending.WON, probes) for probes in (2, 4)]
    answers = [Answer(seconds, is_proven=seconds <= 10) for seconds in range(200, 0, -1)]
    report = summarize(Rules(2, alphabet(2)), outcomes, answers)
    # The variance is 2, over 2 games, and half of the secrets are in the sample.
    assert report["standardError"] == pytest.approx(math.sqrt(2 / 2 * 0.5))
    assert report["answerSeconds"] == {"first": 200, "median": 100.5, "percentile99": 198}
    assert (report["answersProven"], report["meanScore"]) == (10, None)


@pytest.mark.parametrize(
    ("symbols", "cause"), [([0, 0, 0], "AAA is not in the word list"), ([1, 0, 19], "tried before")]
)
def test_an_illegal_probe_fails_the_run(cli, monkeypatch, symbols, cause):
    Path("words.txt").write_text("bat\ncat\n")
    advice = pb.SuggestProbeResponse(suggestions=[pb.Suggestion(probe=pb.Code(symbols=symbols))])
    monkeypatch.setattr(Service, "suggest_probe", lambda *_: advice)
    result = cli("bench wordle --length 3 --words words.txt")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
