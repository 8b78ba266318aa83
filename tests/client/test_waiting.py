"""Clients that wait for a busy server."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from grpc import StatusCode
from grpc_status import rpc_status

from nextprobe import AsyncClient, BadRequestError, BusyError, Client, NextprobeError, waiting
from nextprobe.errors import error_for
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.program import run
from nextprobe_server.errors import to_status
from nextprobe_server.jobs import Load
from nextprobe_server.service import Service
from nextprobe_server.serving import Server, Settings, queues
from support.held import PATIENCE, HeldSolver, eventually
from support.scripted import scripted


def busy(seconds):
    return error_for(StatusCode.RESOURCE_EXHAUSTED, "busy", retry_after=seconds)


class Script:
    """Gives its outcomes in turn, and the last for ever."""

    def __init__(self, *outcomes):
        self.outcomes, self.requests, self.times_left = list(outcomes), [], []

    def __call__(self, request, context):
        self.requests.append(request)
        self.times_left.append(context.time_remaining())
        outcome = self.outcomes.pop(0) if len(self.outcomes) > 1 else self.outcomes[0]
        if isinstance(outcome, NextprobeError):
            context.abort_with_status(rpc_status.to_status(to_status(outcome)))
        return outcome


def batch(*items):
    """A number is a hint, and a text is an answer."""
    return pb.BatchSuggestProbesResponse(
        results=[
            {"response": {"state_message": item}}
            if isinstance(item, str)
            else {"error": {"code": 8 if item else 3, "retry_after": item}}
            for item in items
        ]
    )


def test_a_burst_past_a_real_queue_all_succeeds(monkeypatch):
    monkeypatch.setitem(queues._RETRY_SECONDS, Load.PROOF, 0.05)
    solver, refused, pause_after = HeldSolver(), set(), waiting.Attempts.pause_after

    def noting(attempts, outcome):
        if isinstance(outcome, BusyError):
            refused.add(attempts)
        return pause_after(attempts, outcome)

    async def burst(address):
        async with AsyncClient(address, wait_when_busy=True) as client:
            asked = (client.suggest_probe("mastermind", limit=n, effort="prove") for n in limits)
            calls = asyncio.gather(*asked)
            await asyncio.to_thread(eventually, lambda: len(refused) == len(limits) - 2)
            solver.released.set()
            return [answer.state_message for answer in await calls]

    monkeypatch.setattr(waiting.Attempts, "pause_after", noting)
    limits = range(2, 10)
    with Server(Service(solver), Settings(workers=1, queue_size=1)) as server:
        assert asyncio.run(burst(server.address)) == [f"Asked for {n}." for n in limits]


def test_one_deadline_covers_every_attempt(connect):
    script = Script(busy(0.5), busy(10), pb.ListGamesResponse())
    with scripted(ListGames=script) as address, pytest.raises(BusyError) as refusal:
        connect(address, wait_when_busy=True, timeout=10).list_games()
    assert refusal.value.retry_after == 10
    assert script.times_left[1] < 9.9  # gRPC may tell the server of up to 3% more time.


def test_no_other_error_is_waited_out(connect):
    script = Script(busy(0), error_for(StatusCode.RESOURCE_EXHAUSTED, "large"), busy(0))
    with scripted(ListGames=script) as address, pytest.raises(BadRequestError, match="large"):
        connect(address, wait_when_busy=True, timeout=None).list_games()


def test_a_pause_is_the_hint_with_jitter_and_ends_before_the_deadline():
    pauses = [waiting.Attempts(None, None, True).pause_after(busy(10)) for _ in range(200)]
    assert 10 <= min(pauses) < 11 < 14 < max(pauses) <= 15
    assert 1_000 <= waiting.Attempts(None, 1_050, True).pause_after(busy(1_000)) < 1_050


def test_only_the_busy_requests_of_a_batch_are_sent_again(connect):
    script = Script(batch(0.01, "b", None, 0.01), busy(0), batch(0.01, "d"), batch("a"))
    with scripted(BatchSuggestProbes=script) as address:
        client = connect(address, wait_when_busy=True)
        a, b, c, d = client.batch_suggest_probes("mastermind", [[row] for row in "abcd"])
    assert [each.state_message for each in (a, b, d)] == list("abd")
    assert isinstance(c, BadRequestError)
    sent = ["".join(r.notebook.rows[0].text for r in each.requests) for each in script.requests]
    assert sent == ["abcd", "ad", "ad", "a"]


@pytest.mark.parametrize(
    ("then", "code"),
    [
        (batch(1_000.0), StatusCode.RESOURCE_EXHAUSTED),
        (error_for(StatusCode.INTERNAL, "at fault"), StatusCode.INTERNAL),
    ],
)
def test_a_batch_keeps_its_answers_when_the_rest_fails(connect, then, code):
    with scripted(BatchSuggestProbes=Script(batch("a", 0.01), then)) as address:
        a, b = connect(address, wait_when_busy=True).batch_suggest_probes("mastermind", [[], []])
    assert (a.state_message, b.code) == ("a", code)


@pytest.fixture
def paused(monkeypatch):
    """Gives the address of a server that asks for a long wait, and an event for its start."""
    event = threading.Event()
    monkeypatch.setattr(waiting._random, "uniform", lambda least, _: event.set() or least)
    with scripted(ListGames=Script(busy(2 * PATIENCE))) as address:
        yield address, event


def test_closing_ends_a_blocking_wait(paused):
    address, event = paused
    with ThreadPoolExecutor() as threads:
        with Client(address, timeout=None, wait_when_busy=True) as client:
            call = threads.submit(client.list_games)
            assert event.wait(PATIENCE)
        assert call.exception(PATIENCE).code is StatusCode.CANCELLED


@pytest.mark.parametrize("error", [asyncio.CancelledError, NextprobeError])
def test_cancelling_or_closing_ends_an_awaited_wait(paused, error):
    async def wait(address, event):
        async with AsyncClient(address, timeout=None, wait_when_busy=True) as client:
            call = asyncio.create_task(client.list_games())
            assert await asyncio.to_thread(event.wait, PATIENCE)
            if error is asyncio.CancelledError:
                call.cancel()
        with pytest.raises(error):
            await asyncio.wait_for(call, PATIENCE)

    asyncio.run(wait(*paused))


def test_the_option_is_a_boolean(connect):
    with pytest.raises(BadRequestError, match="wait_when_busy: it must be True or False"):
        connect("127.0.0.1:1", wait_when_busy=30)


def test_the_command_line_waits_and_says_so_once(capsys):
    with scripted(ListGames=Script(busy(0), busy(0), pb.ListGamesResponse())) as address:
        assert run(["games", "--json", "--server", address]) == 0
    assert capsys.readouterr().err.count("the server is busy") == 1


@pytest.mark.parametrize("timeout", [60, 600])
def test_a_retry_tells_the_server_of_no_more_time_than_is_left(connect, timeout):
    script = Script(busy(0.2), pb.ListGamesResponse())
    with scripted(ListGames=script) as address:
        connect(address, wait_when_busy=True, timeout=timeout).list_games()
    assert 0.9 * timeout < script.times_left[1] <= timeout - 0.2
