from itertools import product

import pytest
from grpc import StatusCode

from nextprobe.v1 import solver_pb2 as pb


def page(texts, token="", **fields):
    codes = [pb.Code(text=text) for text in texts]
    return pb.ListCandidatesResponse(candidates=codes, next_page_token=token, **fields)


def texts_of(answer):
    return "".join(code.text for code in answer.messages)


def test_the_iterator_gives_every_candidate_in_order(driver, server):
    notebook = {"game": {"rules": {"length": 3, "alphabet_size": 4}}}
    request = pb.ListCandidatesRequest(notebook=notebook, page_size=7)
    answer = driver.call(server.address, "Candidates", request)
    assert answer.error is None
    assert [tuple(code.symbols) for code in answer.messages] == list(product(range(4), repeat=3))


def test_a_page_may_pass_the_default_limit_of_grpc(driver, scripted):
    scripted.script = [large := page(["x" * 500] * 10_000)]
    assert large.ByteSize() > 4 * 2**20
    assert driver.call(scripted.address, "ListCandidates").messages == [large]


def test_only_an_empty_token_ends_the_list(driver, scripted):
    scripted.script = [page("", "1"), page("ab", "2"), page("", "3"), page("c", "4"), page("")]
    request = pb.ListCandidatesRequest(page_size=2, page_token="0")
    answer = driver.call(scripted.address, "Candidates", request)
    assert (texts_of(answer), answer.error) == ("abc", None)
    sent = [pb.ListCandidatesRequest.FromString(call.data) for call in scripted.calls]
    assert sent == [pb.ListCandidatesRequest(page_size=2, page_token=token) for token in "01234"]


def test_a_page_is_asked_for_only_when_the_loop_reaches_it(driver, scripted):
    scripted.script = [page("ab", "1"), page("cd", "2"), page("e")]
    assert texts_of(driver.call(scripted.address, "Candidates", take=4)) == "abcd"
    assert len(scripted.calls) == 2


@pytest.mark.parametrize(
    ("rest", "code", "cause"),
    [
        ([page("", state="NOTEBOOK_STATE_UNDECIDED")], StatusCode.ABORTED, "spent its budget"),
        ([page("", "1")], StatusCode.ABORTED, "spent its budget"),
        ([page("ab", "1")], StatusCode.ABORTED, "spent its budget"),
        ([page("", "2"), page("", "1")], StatusCode.ABORTED, "spent its budget"),
        ([page("", "1", cut_short=True)], StatusCode.DEADLINE_EXCEEDED, "allow more time"),
        ([lambda call: call.abort(StatusCode.NOT_FOUND, "gone")], StatusCode.NOT_FOUND, "gone"),
    ],
)
def test_a_list_that_cannot_go_on_ends_in_an_error(driver, scripted, rest, code, cause):
    scripted.script = [page("ab", "1"), *rest]
    answer = driver.call(scripted.address, "Candidates")
    assert (texts_of(answer), answer.error.code) == ("ab", code)
    assert cause in answer.error.message
