import pytest

from nextprobe import Client, Memory

WORDS = ["crate", "grate", "trace", "trade"]


@pytest.mark.parametrize(
    "second", ["BGGGG/-", ["BGGGG", None], ["BGGGG", "-"], [list("BGGGG"), None]]
)
def test_the_forms_of_a_row_of_several_boards(server, second):
    rows = [("trade", ["YGGBG", "GGGGG"]), ("crate", second)]
    with Client(server.address) as client:
        found = client.iter_candidates("dordle", rows, words=WORDS, board=1)
        assert [code.text for code in found] == ["GRATE"]


@pytest.mark.parametrize("feedbacks", [[(1, 0), (0, 2)], ["1,0", "0,2"], "1,0/0,2"])
def test_counts_on_several_boards(server, feedbacks):
    with Client(server.address) as client:
        facts = client.deduce_facts(
            "mastermind", [("0011", feedbacks)], rules={"boards": 2}, board=2
        )
        assert facts.candidate_count.value == 96


def test_the_memory_keeps_only_words_that_every_board_bore_out(server):
    memory = Memory()
    with Client(server.address, memory=memory) as client:
        client.list_candidates("dordle", ["trade=BYBBG/BBBBB"], board=1)
        client.check_notebook("dordle", [("trade", [list("BYBBG"), list("BB?BB")])])
        client.check_notebook("fibble", ["trade=BYBBG"])
        assert memory.recall("dordle").known_words == memory.recall("fibble").known_words == ()
        client.check_notebook("dordle", ["trade=BYBBG/BBBBB"])
        assert memory.recall("dordle").known_words == ("trade",)
