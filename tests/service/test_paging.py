from itertools import cycle

import pytest

from nextprobe import NextprobeError, requests
from nextprobe_server.page_tokens import write_token
from nextprobe_server.service import Service
from nextprobe_solver import Catalog

ROWS = ["0011=1,1"]


@pytest.fixture
def token(client):
    return client.list_candidates("mastermind", ROWS, page_size=5).next_page_token


@pytest.mark.parametrize("engines", [["table"], ["cp-sat"], ["table", "cp-sat"]])
def test_pages_join_into_the_whole_ordered_list(client, engines):
    pages, token = [], ""
    for engine in cycle(engines):
        page = client.list_candidates(
            "mastermind", ROWS, page_size=52, page_token=token, engine=engine
        )
        pages.append([code.text for code in page.candidates])
        assert page.candidate_count.value == 208
        if not (token := page.next_page_token):
            break
    whole = [
        code.text for code in client.list_candidates("mastermind", ROWS, page_size=208).candidates
    ]
    assert pages == [sorted(whole)[start : start + 52] for start in range(0, 208, 52)]


@pytest.mark.parametrize(("asked", "given"), [(0, 100), (1, 1), (2**31 - 1, 10_000)])
def test_page_sizes(client, asked, given):
    page = client.list_candidates("codebreaker-hard", page_size=asked)
    assert len(page.candidates) == given
    assert page.next_page_token


def test_a_token_works_on_another_replica_and_in_another_notation(client, token):
    game = requests.game("mastermind")
    request = requests.list_candidates(
        game, [([0, 0, 1, 1], (1, 1))], page_token=token, page_size=3
    )
    first_eight = client.list_candidates("mastermind", ROWS, page_size=8).candidates
    assert Service().list_candidates(request).candidates[:] == first_eight[5:]


@pytest.mark.parametrize(
    "change",
    [{"rows": ["0011=1,0"]}, {"rows": []}, {"game": "mothfolio"}, {"rules": {"alphabet_size": 7}}],
)
def test_a_token_is_refused_with_another_notebook(client, token, change):
    with pytest.raises(NextprobeError, match=r"^page_token: .* is not a token for this notebook"):
        client.list_candidates(**{"game": "mastermind", "rows": ROWS} | change, page_token=token)


def test_a_token_is_tied_to_its_word_list(client):
    token = client.list_candidates("wordle", words=["trade", "those"], page_size=1).next_page_token
    with pytest.raises(NextprobeError, match=r"^page_token"):
        client.list_candidates("wordle", words=["trade", "chose"], page_token=token)


def test_a_damaged_token_is_refused(client, token):
    swapped = [token[:i] + "AB"[token[i] == "A"] + token[i + 1 :] for i in range(len(token))]
    cut = [token[:length] for length in range(1, len(token))]
    for damaged in [*swapped, *cut, token + "A", "é", "2", "A" * 100_000]:
        with pytest.raises(NextprobeError, match=r"^page_token"):
            client.list_candidates("mastermind", ROWS, page_token=damaged)


@pytest.mark.parametrize("after", [(0, 0, 0, 6), (0, 0, 0), (0, 0, 0, 0, 0)])
def test_a_token_with_a_right_checksum_must_still_hold_a_code(client, after):
    catalog = Catalog()
    token = write_token(catalog.notebook(catalog.game("mastermind"), ROWS), after)
    with pytest.raises(NextprobeError, match=r"^page_token"):
        client.list_candidates("mastermind", ROWS, page_token=token)
