"""Word games without a list read as a daily player expects, here and through gRPC."""

import io
import re
from decimal import Decimal

import pytest

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server import review_wording
from nextprobe_solver import Catalog
from nextprobe_solver.formats.notation import read_code

UNLISTED = "wordle blork=GGGGB blore=GGGGB"
LENGTH = r"It took (\d+) probes?: (\S+) expected at the start, (\w+) (\S+) of regret, (\w+) (\S+) "


@pytest.fixture(params=["here", "over gRPC"])
def ask(request, cli, server):
    option = "" if request.param == "here" else f" --server {server.address}"
    return lambda line: cli(line + option)


def is_familiar(word):
    game = Catalog().game("wordle")
    return list(read_code(game, word)) in game.rules.word_classes.familiar.tolist()


def table(text, header):
    """Reads the table that has a header, as the cells of each row."""
    block = next(each for each in text.split("\n\n") if header in each.splitlines()[0])
    return [line.split() for line in block.splitlines()[1:]]


def assert_adds_up(text):
    length, expected, *terms = re.search(LENGTH, text).groups()
    signs = [1 if word == "plus" else -1 for word in terms[::2]]
    rest = sum(sign * Decimal(term) for sign, term in zip(signs, terms[1::2], strict=True))
    assert Decimal(expected) + rest == int(length)


def test_advice_is_a_familiar_word_and_its_likeliest_part_comes_first(ask):
    out = ask("suggest wordle slate=BBYBB corny=BBBBG debug=BBBBB --parts").out
    assert out.startswith("4 plausible secrets among 18 candidates, and 3 probes left.\nPlay HAPPY")
    parts = table(out, "Plausible")
    chances = [float(part[2].strip("<%")) for part in parts]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == pytest.approx(100, abs=0.3)
    assert [sum(int(part[column]) for part in parts) for column in (3, 4)] == [4, 18]


def test_each_board_counts_its_plausible_secrets(ask):
    out = ask("suggest quordle teals=BYYBY/YBGYY/BBYYB/BBBBB").out
    assert "Board 2: 2 plausible secrets among 10 candidates." in out
    assert is_familiar(re.search(r"Play (\w+)", out)[1])
    most = max(map(int, re.findall(r": (\d+) plausible", out)))
    assert int(table(out, "Largest part")[0][-2]) <= most


def test_a_win_in_two_is_lucky(ask):
    out = ask("review wordle stare heart --secret heart").out
    assert all(float(row[-2]) > 0 for row in table(out, "Luck"))
    assert re.search(r"less 1\.\d\d of good luck", out)
    assert_adds_up(out)


def test_a_review_counts_plausible_secrets(ask):
    out = ask("review wordle crane sloth moist --secret moist").out
    before = [int(row[4].replace(",", "")) for row in table(out, "Before")]
    assert 2300 < before[0] < 3500
    assert before[2] == 5
    assert "bits" not in out.lower()


def test_the_best_words_of_a_lost_game_are_familiar(ask):
    out = ask("review wordle slate crony found mound hound wound --secret pound").out
    assert out.startswith("The limit of 6 probes is used up, with 2 plausible secrets left.")
    assert all(is_familiar(row[6]) for row in table(out, "Best"))
    assert "of bad luck" in out
    assert "It took" not in out


def test_a_row_that_throws_the_game_away_is_named(ask):
    out = ask("review wordle fuzzy mamma queue vivid jiffy plant --secret plant").out
    risks = {word: float(lost) for word, lost in re.findall(r"game: (\w+) was (\S+) points", out)}
    assert risks["JIFFY"] > risks["VIVID"] > risks["QUEUE"]
    assert "The last probe won with a chance of " in out
    assert "Win chance lost, summed over the rows: " in out
    assert_adds_up(out)


@pytest.mark.parametrize("secret", ["CYBER", "BLORP"])
def test_following_the_advice_wins_even_where_the_lexicon_lacks_the_secret(client, secret):
    rows = [] if secret == "CYBER" else ["blore=GGGGB"]
    rejected = []
    while len(rows) < 6 and len(rejected) < 30:
        (best,) = client.suggest_probe("wordle", rows, rejected_words=rejected).suggestions
        probe = best.probe.text
        if probe == secret:
            return
        if "lexicon lacks it" in best.reason:
            rejected.append(probe)
        else:
            rows.append(f"{probe}={client.compute_feedback('wordle', secret, probe).feedback.text}")
    pytest.fail(f"{secret} was not found after {rows} and {rejected}")


def test_likely_words_come_first_unless_an_order_or_json_is_asked_for(cli):
    line = "candidates wordle crane=BBBBB sloth=YBYYB"
    words = cli(line).out.splitlines()[1:]
    assert set(words[:5]) == {"FOIST", "JOIST", "JOUST", "MOIST", "POSIT"}
    assert cli(f"{line} --order lexicographic").out.splitlines()[1:] == sorted(words)
    assert [code["text"] for code in cli(f"{line} --json").json["candidates"]] == sorted(words)


def test_rare_words_are_called_so(cli):
    assert cli("suggest wordle blork=GGGGB").out.startswith("No plausible secret but 1 rare word,")
    assert "1 rare" in cli("review wordle blork=GGGGB").out


def test_a_tree_counts_plausible_secrets_first(cli):
    out = cli("tree wordle slate=BBYBB corny=BBBBG debug=BBBBB").out
    assert out.startswith("4 plausible secrets: ")
    assert "\n  GGGGG (1 plausible of 1): won" in out


def test_only_advice_has_an_answer_where_no_word_fits(cli):
    commands = "suggest", "candidates", "check", "deduce", "tree"
    assert [cli(f"{each} {UNLISTED}").status for each in commands] == [0, 1, 1, 1, 1]


def test_bench_goes_on_with_strings(cli, tmp_path):
    (tmp_path / "secrets.txt").write_text("blorp")
    (tmp_path / "extra.txt").write_text("blore")
    files = "--dictionary secrets.txt --extra-probes extra.txt"
    result = cli(f"bench wordle {files} --opening blore --max-probes 2 --json")
    assert (result.status, result.json["shareWon"]) == (0, 1)
    assert result.json["mostRejections"] > 0


def test_assist_goes_on_with_strings(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("reject BLORS\nblort=GGGGB\nblorp=GGGGG"))
    result = cli(f"assist {UNLISTED}")
    assert len(re.findall(r"^Play \w+", result.out, re.MULTILINE)) == 3
    assert (result.status, "the secret is BLORP" in result.out) == (0, True)


@pytest.mark.parametrize(
    "terms", [(3.334, 0.333, 0.667), (3.336, 0.337, 0.673), (2.5, -0.255, -0.755)]
)
def test_the_printed_figures_add_up_however_they_round(terms):
    expected, regret, luck = terms
    review = pb.ReviewNotebookResponse(
        state=pb.NOTEBOOK_STATE_SOLVED,
        rows=[pb.RowReview(luck=1)] * 3,
        expected_probes=expected,
        total_regret=regret,
        total_luck=luck,
    )
    assert_adds_up(next(review_wording.summary(review)))
