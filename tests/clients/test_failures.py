import socket
import threading

import pytest
from grpc import StatusCode
from grpc_status import rpc_status

from nextprobe.errors import error_for
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.errors import to_status

GAMES = pb.ListGamesResponse(games=[{"name": "the answer"}])


def unavailable(call):
    call.abort(StatusCode.UNAVAILABLE, "draining")


def unavailable_without_pause(call):
    call.set_trailing_metadata([("grpc-retry-pushback-ms", "0")])
    unavailable(call)


def silence(call):
    ended = threading.Event()
    if call.add_callback(ended.set):
        ended.wait(10)
    return GAMES


def test_a_bad_request_names_its_field(driver, server):
    row = {"probe": {"text": "RGÉ"}, "feedback": {"text": "1,1"}}
    request = pb.SuggestProbeRequest(notebook={"game": {"name": "codebreaker"}, "rows": [row]})
    answer = driver.call(server.address, "SuggestProbe", request)
    error = answer.error
    assert (error.code, error.field) == (StatusCode.INVALID_ARGUMENT, "notebook.rows[0].probe")
    assert error.message.startswith("notebook.rows[0].probe (row 1): ")
    assert "É" in error.message
    assert error.retryAfterMs == 0
    assert error.message in answer.printed


def test_an_unknown_game_gets_the_names_that_exist(driver, server):
    request = pb.SuggestProbeRequest(notebook={"game": {"name": "chess"}})
    error = driver.call(server.address, "SuggestProbe", request).error
    assert error.code == StatusCode.NOT_FOUND
    assert "mothfolio" in error.message


@pytest.mark.parametrize("seconds", [0.25, 2, 2.5])
def test_a_busy_server_says_how_long_to_wait(driver, scripted, seconds):
    busy = to_status(error_for(StatusCode.RESOURCE_EXHAUSTED, "busy", retry_after=seconds))
    scripted.script = [lambda call: call.abort_with_status(rpc_status.to_status(busy))]
    error = driver.call(scripted.address).error
    assert (error.code, error.message, error.field) == (StatusCode.RESOURCE_EXHAUSTED, "busy", "")
    assert error.retryAfterMs == 1000 * seconds


def test_garbled_details_do_not_hide_the_status(driver, scripted):
    def garble(call):
        call.set_trailing_metadata([("grpc-status-details-bin", b"\x1a\x7f")])
        call.abort(StatusCode.NOT_FOUND, "gone")

    scripted.script = [garble]
    error = driver.call(scripted.address).error
    assert (error.code, error.message) == (StatusCode.NOT_FOUND, "gone")


def test_an_unavailable_server_is_tried_again_even_with_a_long_word_list(driver, scripted):
    request = pb.DeduceFactsRequest(notebook={"known_words": ["x" * 1000] * 2000})
    scripted.script = [unavailable, facts := pb.DeduceFactsResponse(state_message="open")]
    assert driver.call(scripted.address, "DeduceFacts", request).messages == [facts]
    assert [pb.DeduceFactsRequest.FromString(call.data) for call in scripted.calls] == [request] * 2


def test_five_attempts_are_the_most(driver, scripted):
    scripted.script = [*[unavailable_without_pause] * 5, GAMES]
    assert driver.call(scripted.address).error.code == StatusCode.UNAVAILABLE
    assert len(scripted.calls) == 5


def test_a_server_that_is_not_there_is_named(driver):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        error = driver.call(address).error
    assert error.code == StatusCode.UNAVAILABLE
    assert error.message.startswith(f"cannot reach a nextprobe server at {address}: ")
    assert "refused" in error.message.lower()


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ({}, 60),
        ({"timeoutMs": 600_000}, 600),
        ({"callTimeoutMs": 600_000}, 600),
        ({"timeoutMs": 600_000, "callTimeoutMs": 200_000}, 200),
    ],
)
def test_the_server_is_told_the_deadline(driver, scripted, options, seconds):
    scripted.script = [GAMES]
    assert driver.call(scripted.address, **options).messages == [GAMES]
    assert scripted.calls[0].seconds == pytest.approx(seconds, rel=0.25)


def test_a_timeout_of_years_is_no_trouble(driver, scripted):
    scripted.script = [GAMES]
    assert driver.call(scripted.address, timeoutMs=10**12).messages == [GAMES]


def test_a_call_ends_at_its_deadline(driver, scripted):
    scripted.script = [silence]
    assert driver.call(scripted.address, timeoutMs=100).error.code == StatusCode.DEADLINE_EXCEEDED


@pytest.mark.parametrize("milliseconds", [0, -1])
def test_a_timeout_must_be_positive(driver, scripted, milliseconds):
    assert "positive" in driver.call(scripted.address, timeoutMs=milliseconds).refusal


@pytest.mark.parametrize("form", ["http://{}", "https://{}"])
def test_an_address_is_no_url(driver, scripted, form):
    assert "HOST:PORT" in driver.call(form.format(scripted.address)).refusal


def test_space_around_an_address_is_passed_over(driver, scripted):
    scripted.script = [GAMES]
    assert driver.call(f" {scripted.address}\n").messages == [GAMES]


@pytest.mark.parametrize("language", ["typescript"], indirect=True)
def test_a_signal_cancels_a_call(driver, scripted):
    scripted.script = [silence]
    assert driver.call(scripted.address, abortAfterMs=100).aborted
