"""Deadlines, retries, and servers that are not there."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest
from grpc import StatusCode

from nextprobe import BadRequestError, Client, DeadlineError, NextprobeError, UnavailableError
from nextprobe.v1 import solver_pb2 as pb
from support.scripted import scripted

PATIENCE = 30
GAMES = pb.ListGamesResponse(games=[{"name": "coins"}])
A_YEAR = 365 * 86_400


@contextmanager
def reserved_port():
    with socket.socket() as bound:
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # A server takes it over.
        bound.bind(("127.0.0.1", 0))
        yield bound, f"127.0.0.1:{bound.getsockname()[1]}"


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ({}, 60),
        ({"timeout": 600}, 600),
        ({"timeout": None}, A_YEAR),
        ({"timeout": 1e18}, A_YEAR),
        ({"timeout": float("inf")}, A_YEAR),
    ],
)
def test_the_deadline_that_the_server_is_told(connect, options, seconds):
    told = []
    with scripted(ListGames=lambda _, call: told.append(call.time_remaining()) or GAMES) as address:
        connect(address, **options).list_games()
    assert min(*told, A_YEAR) == pytest.approx(seconds, rel=0.25)


def test_a_deadline_that_passes_names_the_server(connect):
    is_over = Event()
    with scripted(ListGames=lambda *_: is_over.wait(PATIENCE) and GAMES) as address:
        with pytest.raises(DeadlineError, match=f"{address} did not answer in time"):
            connect(address, timeout=0.05).list_games()
        is_over.set()


def test_an_unavailable_server_is_asked_again_even_with_a_long_word_list(connect):
    attempts, words = [], [f"{number:016}" for number in range(30_000)]

    def answer(request, context):
        attempts.append(len(request.notebook.game.rules.words.secrets))
        if len(attempts) == 1:
            context.abort(StatusCode.UNAVAILABLE, "draining")
        return pb.SuggestProbeResponse(proven_optimal=True)

    with scripted(SuggestProbe=answer) as address:
        assert connect(address).suggest_probe("wordle", words=words).proven_optimal
    assert attempts == [30_000, 30_000]


@pytest.mark.parametrize("code", [StatusCode.RESOURCE_EXHAUSTED, StatusCode.INTERNAL])
def test_no_other_failure_is_retried(connect, code):
    attempts = []
    with (
        scripted(ListGames=lambda _, call: attempts.append(1) or call.abort(code, "no")) as address,
        pytest.raises(NextprobeError, match=r"^no$"),
    ):
        connect(address).list_games()
    assert attempts == [1]


def test_a_call_waits_for_a_server_that_starts_late(connect):
    with ThreadPoolExecutor() as threads, reserved_port() as (placeholder, address):
        placeholder.listen()
        placeholder.settimeout(PATIENCE)
        call = threads.submit(connect(address).list_games)
        placeholder.accept()[0].close()  # So the first attempt is known to have failed.
        placeholder.close()
        with scripted(address, ListGames=lambda *_: GAMES):
            assert call.result() == GAMES


def test_a_call_outlives_a_restart(connect):
    started, ended = Event(), Event()

    def hang(_, context):
        context.add_callback(ended.set)
        started.set()
        ended.wait(PATIENCE)
        return pb.ListGamesResponse()

    with ThreadPoolExecutor() as threads:
        with scripted(ListGames=hang) as address:
            call = threads.submit(connect(address).list_games)
            assert started.wait(PATIENCE)
        with scripted(address, ListGames=lambda *_: GAMES):
            assert call.result() == GAMES


def test_a_server_that_is_not_there_or_never_speaks_is_named():
    """It is given up well before gRPC's own 20 seconds, which would end in a DeadlineError."""

    def ask(address):
        with Client(address, timeout=19) as client, pytest.raises(UnavailableError) as failure:
            client.list_games()
        return failure.value.message.partition(" without TLS: ")[0]

    with reserved_port() as (_, absent), reserved_port() as (listener, mute):
        listener.listen()
        with ThreadPoolExecutor() as threads:
            messages = list(threads.map(ask, [absent, mute]))
    assert messages == [f"cannot reach a nextprobe server at {each}" for each in (absent, mute)]


def test_an_address_may_have_space_around_it(connect, server):
    assert connect(f" {server.address}\n").list_games().games


@pytest.mark.parametrize(
    "address", ["", "50051", 50051, None, "127.0.0.1", "127.0.0.1:0", "http://127.0.0.1:50051"]
)
def test_an_address_is_host_and_port(connect, address):
    with pytest.raises(BadRequestError, match=r"^address: .* is not HOST:PORT"):
        connect(address)


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), "60", True])
def test_a_timeout_is_a_positive_number(connect, server, timeout):
    with pytest.raises(BadRequestError, match=r"^timeout: .* positive number of seconds"):
        connect(server.address, timeout=timeout)
