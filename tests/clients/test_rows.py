"""The table of rows that every front reads, through each client's helper for a row's text."""

from nextprobe import requests
from support.fronts import as_text
from support.row_cases import READ, REFUSED


def test_rows_are_read_as_in_every_front(driver, server, client):
    for case in READ + REFUSED:
        options = {"rules": case.rules, "board": case.board}
        request = requests.list_candidates(case.game, **options)
        texts = list(map(as_text, case.rows))
        answer = driver.call(server.address, "ListCandidates", request, rows=texts)
        if case in REFUSED:
            assert case.expected in answer.error.message
        else:
            plain = case.expected.split()
            assert answer.messages == [client.list_candidates(case.game, plain, **options)]
