"""ReviewNotebook, through a real socket."""

import pytest

from nextprobe import requests


def test_a_string_that_the_lexicon_lacks_is_never_the_best_probe(client):
    first, second = client.review_notebook(
        "word-guess", ["light=BGGGG", "mnfrs=BBBBB"], effort="quick"
    ).rows
    assert first.legal
    assert (second.HasField("legal"), second.problem) == (False, "MNFRS is not in the lexicon")
    assert second.regret == 0
    again = client.review_notebook(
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
    client, game, rows, rejected, problem
):
    *earlier, row = client.review_notebook(game, rows, rejected_words=rejected).rows
    assert all(each.legal and not each.problem for each in earlier)
    assert (row.HasField("legal"), row.legal, row.HasField("regret")) == (True, False, False)
    assert problem in row.problem
    assert row.best_probe.text not in ("", row.probe.text)


def test_the_last_bits_of_decimal_weights_do_not_decide_a_review(client):
    words = {"secrets": ["ab", "cc", "dd", "de", "ed"], "weights": [0.3, 0.3, 0.1, 0.1, 0.1]}
    game = requests.game("wordle", rules={"length": 2, "max_probes": 2, "words": words})
    [row] = client.review_notebook(game, ["dd=BB"]).rows
    assert row.best_probe.text in ("AB", "CC")
    assert row.regret == pytest.approx(2 / 9)
