import asyncio
import inspect
import pickle
import subprocess
import sys
from threading import Event

import grpc
import pytest
from grpc_status import rpc_status

import nextprobe
from nextprobe import AsyncClient, BadRequestError, BusyError, Client, NextprobeError, requests
from nextprobe.connection import AsyncConnection, Connection
from nextprobe.errors import error_for
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.errors import to_status
from support.scripted import SERVICE, scripted

PATIENCE = 30
ROWS = ["RRGB=1,1", "RYOG=0,2"]


def test_a_game_is_won_with_nothing_but_the_responses(connect, server):
    client, rows = connect(server.address), []
    while suggestions := client.suggest_probe("mothfolio", rows, round=1).suggestions:
        probe = suggestions[0].probe
        rows.append((probe, client.compute_feedback("mothfolio", "3102", probe, round=1).feedback))
    assert rows[-1][0].text == "3102"


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("list_candidates", {"page_size": 2, "engine": "cp-sat"}),
        ("suggest_probe", {"strategy": "knuth", "effort": "quick", "limit": 2}),
        ("check_notebook", {"secret": "RGBY"}),
        ("deduce_facts", {}),
        ("review_notebook", {"effort": "quick"}),
    ],
)
def test_a_method_sends_its_request_to_its_rpc(connect, name, options):
    rpc, seen = name.title().replace("_", ""), []
    response = getattr(pb, f"{rpc}Response")(state_message=name)
    game = {"round": 2, "rules": {"length": 4}, "words": ["one"]}
    words = {"rejected_words": ["two"], "known_words": ["six"]}
    with scripted(**{rpc: lambda request, _: seen.append(request) or response}) as address:
        assert getattr(connect(address), name)("x", ROWS, **game, **words, **options) == response
    assert seen == [getattr(requests, name)(requests.game("x", **game), ROWS, **words, **options)]


def test_a_review_grades_each_row(connect, server):
    review = connect(server.address).review_notebook("codebreaker", ROWS)
    assert [row.probe.text for row in review.rows] == ["RRGB", "RYOG"]


@pytest.mark.parametrize("twins", [(Client, AsyncClient), (Connection, AsyncConnection)])
def test_the_twins_have_every_rpc_and_the_same_arguments(twins):
    blocking, awaited = (
        {
            name: inspect.signature(method).parameters
            for name, method in inspect.getmembers(kind)
            if name == "__init__" or not name.startswith("_")
        }
        for kind in twins
    )
    assert blocking == awaited
    assert {name.title().replace("_", "") for name in blocking} > set(SERVICE.methods_by_name)


def test_help_shows_a_methods_own_arguments(client):
    signature = inspect.signature(client.suggest_probe)
    assert list(signature.parameters)[:3] == ["game", "rows", "round"]
    assert signature.return_annotation is pb.SuggestProbeResponse
    assert "best probes" in client.suggest_probe.__doc__


def test_a_misspelt_option_is_a_type_error(client):
    with pytest.raises(TypeError, match=r"suggest_probe\(\) .* keyword argument 'rejected'"):
        client.suggest_probe("word-guess", rejected=["prose"])


def test_a_batch_has_each_notebooks_advice_or_error(connect, server):
    client, options = connect(server.address), {"strategy": "knuth", "limit": 2}
    notebooks = iter([ROWS, ["RGBX=1,1"], []])
    first, error, last = client.batch_suggest_probes("codebreaker", notebooks, **options)
    assert first == client.suggest_probe("codebreaker", ROWS, **options)
    assert last == client.suggest_probe("codebreaker", **options)
    assert type(error) is BadRequestError
    assert "'RGBX'" in error.message
    assert client.batch_suggest_probes("codebreaker", []) == []


def test_a_batch_tells_a_busy_server_from_a_bad_request(connect):
    results = [{"error": {"code": code, "message": "no"}} for code in (8, 4, 5, 99)]
    results[0]["error"]["retry_after"] = 3
    batch = pb.BatchSuggestProbesResponse(results=results)
    with scripted(BatchSuggestProbes=lambda *_: batch) as address:
        errors = connect(address).batch_suggest_probes("mastermind", [[]] * 4)
    assert errors[0].retry_after == 3
    kinds = [BusyError, nextprobe.DeadlineError, nextprobe.GameNotFoundError, NextprobeError]
    assert list(map(type, errors)) == kinds


@pytest.mark.parametrize(
    ("notebooks", "field"),
    [
        ("RRGB=1,1", "requests"),
        (ROWS, "requests[0].notebook.rows"),
        ([ROWS, [12]], "requests[1].notebook.rows[0]"),
        ([ROWS, [(12, "1,1")]], "requests[1].notebook.rows[0].probe.symbols"),
    ],
)
def test_a_batch_of_the_wrong_shape_names_the_notebook(client, notebooks, field):
    with pytest.raises(BadRequestError) as refusal:
        client.batch_suggest_probes("codebreaker", notebooks)
    assert refusal.value.field == field


def test_a_connection_sends_a_batch_of_several_games(connection):
    each = [requests.suggest_probe(requests.game("mothfolio", round=n)) for n in (1, 5)]
    results = connection.batch_suggest_probes(requests.batch_suggest_probes(each)).results
    assert [result.response for result in results] == list(map(connection.suggest_probe, each))


def test_an_error_reads_as_its_message_and_survives_pickling(connect, server):
    with pytest.raises(BadRequestError) as refusal:
        connect(server.address).suggest_probe("codebreaker", ["RGBX=1,1"])
    error = pickle.loads(pickle.dumps(refusal.value))
    assert str(error).startswith("notebook.rows[0].probe (row 1): 'RGBX'")
    assert (error.code, error.field) == (grpc.StatusCode.INVALID_ARGUMENT, "notebook.rows[0].probe")
    assert (type(error), refusal.value.__context__) == (BadRequestError, None)


def test_an_unknown_game_has_an_error_of_its_own(connect, server):
    with pytest.raises(nextprobe.GameNotFoundError, match="codebreaker"):
        connect(server.address).suggest_probe("chess")


def test_a_busy_server_says_when_to_try_again(connect):
    busy = to_status(error_for(grpc.StatusCode.RESOURCE_EXHAUSTED, "busy", retry_after=2.5))

    def refuse(_, context):
        context.abort_with_status(rpc_status.to_status(busy))

    with scripted(ListGames=refuse) as address, pytest.raises(BusyError) as refusal:
        connect(address).list_games()
    assert refusal.value.retry_after == 2.5


@pytest.mark.parametrize("details", [b"\xff", b"\x08\x05"], ids=["damaged", "of another code"])
def test_details_that_make_no_sense_leave_the_status(connect, details):
    def refuse(_, context):
        context.set_trailing_metadata([("grpc-status-details-bin", details)])
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, "no")

    with scripted(ListGames=refuse) as address, pytest.raises(BadRequestError, match=r"^no$"):
        connect(address).list_games()


def test_another_kind_of_server_is_named(connect):
    with scripted() as address, pytest.raises(NextprobeError, match=f"{address} is no nextprobe"):
        connect(address).list_games()


def test_tasks_share_a_client_and_each_gets_its_own_error(server):
    client = AsyncClient(server.address)  # Before there is a loop.

    async def ask():
        async with client:
            calls = (client.suggest_probe("codebreaker", rows) for rows in (ROWS, "RRGB=1,1", []))
            return await asyncio.gather(*calls, return_exceptions=True)

    late, error, opening = asyncio.run(ask())
    assert late.candidate_count.value < opening.candidate_count.value == 360
    assert isinstance(error, BadRequestError)


def test_cancelling_a_task_cancels_its_call():
    started, ended = Event(), Event()

    def search(_, context):
        context.add_callback(ended.set)
        started.set()
        ended.wait(2 * PATIENCE)
        return pb.SuggestProbeResponse()

    async def cancel(address):
        async with AsyncClient(address, timeout=None) as client:
            task = asyncio.create_task(client.suggest_probe("mastermind"))
            assert await asyncio.to_thread(started.wait, PATIENCE)
            task.cancel()
            assert await asyncio.to_thread(ended.wait, PATIENCE)
            assert task.cancelled()

    with scripted(SuggestProbe=search) as address:
        asyncio.run(cancel(address))


def test_the_client_imports_no_solver_code():
    script = "import sys, nextprobe; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "nextprobe.client" in modules
    assert not modules & {"nextprobe_solver", "nextprobe_server", "numpy"}
