"""Waiting, sharing, deadlines, cancelling and draining, through real sockets."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub
from grpc_reflection.v1alpha import reflection

from nextprobe import BusyError, Client, requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub
from nextprobe_server.jobs import Load
from nextprobe_server.service import Service
from nextprobe_server.serving import Server, Settings, admission, queues
from nextprobe_server.serving.queues import Caller
from nextprobe_solver import Catalog, Limits, Solver
from support.held import DISTANT, PATIENCE, HeldClock, HeldSolver, eventually


class Rig:
    """One proof runs at a time, and two more calls may wait."""

    def __init__(self, solver, server, channel):
        self.solver, self.server, self.stub = solver, server, SolverServiceStub(channel)
        self.queues = server._dispatcher.queues.by_load
        self._health = HealthStub(channel)

    def prove(self, limit, timeout=None):
        """Returns once the server has queued the call."""
        before = self.queues[Load.PROOF].calls
        call = self.stub.SuggestProbe.future(request(limit, "prove"), timeout=timeout)
        eventually(lambda: self.queues[Load.PROOF].calls > before or call.done())
        return call

    def health(self):
        return self._health.Check(HealthCheckRequest()).status


def request(limit, effort=None):
    return requests.suggest_probe(requests.game("mastermind"), limit=limit, effort=effort)


@contextmanager
def rigged(limits=None, drain_seconds=PATIENCE):
    settings = Settings(workers=1, queue_size=2, drain_seconds=drain_seconds)
    solver = HeldSolver(Catalog(limits=limits or Limits()))
    with (
        Server(Service(solver), settings) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        try:
            yield Rig(solver, server, channel)
        finally:
            solver.released.set()


@pytest.fixture
def rig():
    with rigged() as rig:
        yield rig


@pytest.fixture
def clock(monkeypatch):
    return HeldClock(monkeypatch)


def test_a_full_queue_refuses_with_a_hint_and_holds_up_nothing_else(rig):
    calls = [rig.prove(limit) for limit in (2, 3, 4)]
    eventually(lambda: rig.solver.started)
    with Client(rig.server.address) as client:
        with pytest.raises(
            BusyError, match="queue of proof searches is full; try again in 10 s"
        ) as full:
            client.suggest_probe("mastermind", limit=5, effort="prove")
        assert (full.value.code, full.value.retry_after) == (grpc.StatusCode.RESOURCE_EXHAUSTED, 10)
        assert client.suggest_probe("mastermind").state_message == "Asked for 1."
        assert client.compute_feedback("mastermind", "1234", "1122").feedback.text == "1,1"
    assert rig.health() == HealthCheckResponse.SERVING
    assert rig.solver.started == [2, 1]
    rig.solver.released.set()
    assert [call.result().state_message[-2] for call in calls] == ["2", "3", "4"]
    assert rig.solver.started == [2, 1, 3, 4]


def test_a_bad_request_is_refused_without_waiting(rig):
    calls = [rig.prove(limit) for limit in (2, 3, 4)]
    assert rig.prove(101).code() == grpc.StatusCode.INVALID_ARGUMENT
    assert not any(call.done() for call in calls)


def test_identical_requests_share_a_search_and_later_ones_its_answer(rig):
    calls = [rig.prove(2) for _ in range(3)]
    rig.solver.released.set()
    answers = [call.result() for call in calls]
    assert answers == [rig.stub.SuggestProbe(request(2, "prove"))] * 3
    assert rig.solver.started == [2]


def tiny_request(row):
    return requests.suggest_probe("mastermind", [row], limit=2)


def test_tiny_jobs_run_in_their_callers_threads_while_a_worker_is_idle(rig):
    short = rig.queues[Load.SHORT]
    calls = []
    for row in "0011=1,0", "0011=0,1", "0011=1,1":
        calls.append(rig.stub.SuggestProbe.future(tiny_request(row)))
        eventually(lambda: short.running.own + short.waiting.own == len(calls))
    assert (short.running.own, short.searches.own, short.waiting.own) == (2, 1, 1)
    calls[0].cancel()
    eventually(lambda: len(rig.solver.started) == 3)
    assert rig.solver.stops[0].flag[0]
    rig.solver.released.set()
    assert [call.result().cut_short for call in calls[1:]] == [False, False]
    assert not rig.stub.SuggestProbe(tiny_request("0011=1,0")).cut_short
    eventually(lambda: short.running.own == 0)


def test_a_tiny_job_gives_its_best_so_far_near_its_deadline(rig, clock):
    call = rig.stub.SuggestProbe.future(tiny_request("0011=1,0"), timeout=DISTANT)
    eventually(lambda: rig.solver.started)
    (caller,) = rig.server._dispatcher.callers
    caller.hurry_at = clock.monotonic()
    assert call.result().cut_short


def test_a_tiny_job_gives_its_best_so_far_when_the_server_stops():
    with rigged(drain_seconds=0) as rig:
        call = rig.stub.SuggestProbe.future(tiny_request("0011=1,0"))
        eventually(lambda: rig.solver.started)
        rig.server.drain()
        assert call.result().cut_short


def test_callers_who_share_a_search_take_no_place_from_others(rig, monkeypatch):
    monkeypatch.setattr(queues, "_MOST_SHARERS", 4)
    calls = [rig.prove(limit) for limit in (2, 2, 2, 2, 2, 3)]
    assert not any(call.done() for call in calls)
    assert "too many calls wait for the same searches" in rig.prove(2).details()


def test_open_streams_hold_up_neither_health_nor_calls(rig, monkeypatch):
    monkeypatch.setattr(admission, "_RECEIVE_SECONDS", 0.05)
    silence = iter(rig.solver.released.wait, True)
    with grpc.insecure_channel(rig.server.address) as channel:
        reflect = channel.stream_stream(f"/{reflection.SERVICE_NAME}/ServerReflectionInfo")
        stall = channel.stream_unary("/nextprobe.v1.SolverService/ListGames")
        streams = [reflect(silence) for _ in range(rig.server._dispatcher.threads_needed)]
        streams += [stall.future(silence) for _ in range(20)]
        assert SolverServiceStub(channel).SuggestProbe(request(1), timeout=PATIENCE).state_message
        assert rig.health() == HealthCheckResponse.SERVING


def test_a_batch_stops_answering_once_its_response_is_full():
    with rigged(Limits(max_message_bytes=260)) as rig:
        batch = pb.BatchSuggestProbesRequest(requests=[request(1)] * 12)
        results = rig.stub.BatchSuggestProbes(batch).results
    assert results[0].HasField("response")
    assert "send the rest in another batch" in results[-1].error.message


def test_a_shared_search_stops_only_when_its_last_caller_leaves(rig):
    first, second = rig.prove(2), rig.prove(2)
    eventually(lambda: rig.solver.started)
    first.cancel()
    eventually(lambda: rig.queues[Load.PROOF].calls == 1)
    assert rig.stub.SuggestProbe(request(1)).state_message
    assert not rig.solver.stops[0].is_set
    second.cancel()
    eventually(lambda: rig.solver.stops[0].is_set)


def test_a_call_that_is_cancelled_in_the_queue_never_runs_and_frees_its_place(rig):
    running, waiting = rig.prove(2), rig.prove(3)
    waiting.cancel()
    eventually(lambda: not rig.queues[Load.PROOF].waiting.own)
    later = [rig.prove(4), rig.prove(5)]
    rig.solver.released.set()
    assert not any(call.result().cut_short for call in (running, *later))
    assert rig.solver.started == [2, 4, 5]


def test_the_best_so_far_arrives_before_the_deadline_and_is_not_kept(rig, clock):
    call = rig.prove(2, timeout=DISTANT)
    eventually(lambda: rig.solver.started)
    start = clock.monotonic()
    clock.run_until(call.done)
    assert clock.monotonic() - start == pytest.approx(DISTANT, abs=PATIENCE)
    assert call.result().cut_short
    rig.solver.released.set()
    assert not rig.prove(2).result().cut_short
    assert rig.solver.started == [2, 2]


@pytest.mark.parametrize(("seconds", "margin"), [(1, 0.2), (DISTANT, 0.5)])
def test_a_call_is_hurried_only_just_before_its_deadline(clock, seconds, margin):
    caller = Caller("test", seconds=seconds)
    assert caller.hurry_at - clock.monotonic() == pytest.approx(seconds - margin)


@pytest.mark.parametrize("limit", [2, 3], ids=["sharing", "waiting"])
def test_a_deadline_cuts_short_its_own_call_alone(rig, clock, limit):
    patient = rig.prove(2)
    eventually(lambda: rig.solver.started)
    hurried = rig.prove(limit, timeout=DISTANT)
    clock.run_until(hurried.done)
    assert hurried.result().cut_short
    assert not rig.solver.stops[0].is_set
    rig.solver.released.set()
    assert not patient.result().cut_short


def test_a_batch_shares_its_deadline_and_still_gives_what_is_known(rig, clock):
    known = request(1)
    rig.stub.SuggestProbe(known)
    batch = pb.BatchSuggestProbesRequest(requests=[request(101), request(2), request(3), known])
    call = rig.stub.BatchSuggestProbes.future(batch, timeout=DISTANT)
    eventually(lambda: rig.solver.started == [1, 2])
    clock.run_until(call.done)
    bad, stopped, late, last = call.result().results
    assert (bad.error.code, bad.error.field) == (3, "limit")
    assert stopped.response.cut_short
    assert late.error.code == grpc.StatusCode.DEADLINE_EXCEEDED.value[0]
    assert last.response.state_message == "Asked for 1."


def test_cancelling_a_batch_stops_it(rig):
    batch = pb.BatchSuggestProbesRequest(requests=[request(2), request(3)])
    call = rig.stub.BatchSuggestProbes.future(batch)
    eventually(lambda: rig.solver.started)
    call.cancel()
    eventually(lambda: not rig.server._dispatcher.callers and rig.solver.stops[0].is_set)
    assert rig.solver.started == [2]


def test_a_drain_shows_in_health_and_lets_calls_in_flight_finish(rig):
    calls = [rig.prove(2), rig.prove(3)]
    stopping = threading.Thread(target=rig.server.stop)
    stopping.start()
    eventually(lambda: rig.health() == HealthCheckResponse.NOT_SERVING)
    rig.solver.released.set()
    assert not any(call.result().cut_short for call in calls)
    stopping.join()
    assert rig.prove(1).code() == grpc.StatusCode.UNAVAILABLE


def test_calls_that_outlast_the_drain_get_their_best_so_far(clock, monkeypatch):
    monkeypatch.setattr("nextprobe_server.serving.server._LAST_SECONDS", PATIENCE)
    with rigged(drain_seconds=0) as rig, ThreadPoolExecutor() as threads:
        running, waiting = rig.prove(2), rig.prove(3)
        stopping = threads.submit(rig.server.stop)
        assert running.result().cut_short
        clock.run_until(waiting.done)
        assert waiting.result().cut_short
        stopping.result()


def test_a_fault_of_the_servers_is_logged_and_not_shown(rig, caplog):
    rig.solver.suggest_probe = lambda *_, **__: 1 / 0
    call = rig.prove(2)
    assert (call.code(), "division" in call.details()) == (grpc.StatusCode.INTERNAL, False)
    assert "ZeroDivisionError" in caplog.text
    assert rig.queues[Load.PROOF].calls == 0


def test_large_requests_in_hand_are_bounded_and_small_ones_go_on():
    game = requests.game("wordle", words=["trade"] * 50_000)
    large = [requests.suggest_probe(game, limit=limit) for limit in range(2, 7)]
    with rigged(Limits(max_message_bytes=large[0].ByteSize() + 100)) as rig:
        calls = [rig.stub.SuggestProbe.future(each) for each in large[:4]]
        eventually(lambda: rig.queues[Load.SHORT].calls == 4)
        assert "too many large requests" in rig.stub.SuggestProbe.future(large[4]).details()
        assert rig.prove(1).result().state_message == "Asked for 1."
        rig.solver.released.set()
        assert all(call.result().state_message for call in calls)
        assert rig.stub.SuggestProbe(large[4]).state_message == "Asked for 6."


def test_calls_that_wait_to_be_read_are_bounded(rig, monkeypatch):
    monkeypatch.setattr(admission, "MOST_READERS", 1)
    wordy = requests.suggest_probe(requests.game("wordle", words=["trade"] * 1_000))
    with rig.server._dispatcher._admission.turn_to_read(Caller("test"), wordy.ByteSize()):
        assert "too many requests to read" in rig.stub.SuggestProbe.future(wordy).details()
        assert rig.stub.SuggestProbe(request(1)).state_message
    assert rig.stub.SuggestProbe(wordy).state_message


class LateSolver(Solver):
    """Its searches start when their deadline has already come, as those of a crowded server do."""

    def suggest_probe(self, notebook, *, stop, **options):
        stop.set()
        return super().suggest_probe(notebook, stop=stop, **options)


def test_a_call_with_no_time_left_gets_a_legal_probe_or_an_error_to_retry():
    rows = [
        "0 1 2 3 4 5 6 7=1,3",
        "8 9 10 11 0 1 2 3=0,4",
        "4 4 5 5 6 6 7 7=1,1",
        "0 0 1 1 8 8 9 9=2,1",
        "1 0 3 2 5 4 9 8=2,3",
    ]
    board = {"length": 8, "alphabet_size": 12}
    with Server(Service(LateSolver())) as server, Client(server.address) as client:
        advice = client.suggest_probe(requests.game(rules=board), rows)
        assert (len(advice.suggestions), advice.cut_short) == (1, True)
        assert advice.state_message.startswith("The deadline came")
        for rules in {"probe_rule": "consistent"}, {"max_probes": 6}:
            with pytest.raises(BusyError, match="before a probe was found") as busy:
                client.suggest_probe(requests.game(rules=board | rules), rows)
            assert (busy.value.code, busy.value.retry_after) == (
                grpc.StatusCode.RESOURCE_EXHAUSTED,
                1,
            )
