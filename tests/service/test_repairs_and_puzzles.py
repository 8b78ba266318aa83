"""Repairs and puzzles under rules that once got wrong ones, through gRPC."""

from nextprobe import requests


def test_each_repair_mends_a_notebook_that_may_have_a_wrong_row(connection):
    game = requests.game("mastermind", rules={"lies": {"max_wrong_rows": 1}})

    def check(feedback):
        request = requests.check_notebook(game, [f"0011={feedback}"], constraints=["p1 == 5"])
        return connection.check_notebook(request)

    [repair] = check("4,0").repairs
    texts = [feedback.text for feedback in repair.feedbacks]
    anything = {f"{a},{b}" for a in range(4) for b in range(5 - a)} | {"4,0,not-won"}
    assert sorted(texts) == sorted(anything)
    for text in texts:
        assert check(text).HasField("witness")
