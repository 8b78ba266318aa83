import pytest

from nextprobe import DeadlineError, UndecidedError
from nextprobe.v1 import solver_pb2 as pb
from support.scripted import scripted


def page(texts, token, **fields):
    candidates = [pb.Code(text=text) for text in texts]
    return pb.ListCandidatesResponse(candidates=candidates, next_page_token=token, **fields)


def serving(pages):
    """`pages` has the answer to each token. None may be asked for twice."""
    return scripted(ListCandidates=lambda request, _: pages.pop(request.page_token))


def test_the_iterator_joins_the_pages(connect, server):
    client, notebook = connect(server.address), ("codebreaker", ["RRGB=1,1"])
    whole = list(client.list_candidates(*notebook, page_size=1_000).candidates)
    assert len(whole) > 14
    assert list(client.iter_candidates(*notebook, page_size=7)) == whole
    assert list(client.iter_candidates("codebreaker", ["RGBY=3,1"])) == []


def test_a_page_is_fetched_when_it_is_needed_and_an_empty_one_is_not_the_end(connect):
    pages = {"": page("ab", "1"), "1": page("", "2"), "2": page("", "3"), "3": page("c", "")}
    with serving(pages) as address:
        codes = connect(address).iter_candidates("mastermind")
        assert (next(codes).text, next(codes).text, len(pages)) == ("a", "b", 3)
        assert [code.text for code in codes] == ["c"]


@pytest.mark.parametrize(
    ("pages", "error"),
    [
        ({"1": page("", "", state="NOTEBOOK_STATE_UNDECIDED")}, UndecidedError),
        ({"1": page("", "1")}, UndecidedError),
        ({"1": page("", "2"), "2": page("", "1")}, UndecidedError),
        ({"1": page("", "1", cut_short=True)}, DeadlineError),
    ],
)
def test_a_list_that_gets_no_further_is_an_error(connect, pages, error):
    with serving({"": page("a", "1"), **pages}) as address:
        codes = connect(address).iter_candidates("mastermind")
        assert next(codes).text == "a"
        with pytest.raises(error, match="before it found another candidate"):
            next(codes)
