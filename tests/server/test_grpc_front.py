"""Deadlines and cancellation reach the solver."""

from threading import Event

import grpc
import pytest

from nextprobe import Client, requests
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub
from nextprobe_server.service import Service
from nextprobe_server.serving import Server
from nextprobe_solver import Solver
from nextprobe_solver.answers import Advice, Count, Engine, NotebookState, Status

PATIENCE = 30
REQUEST = requests.suggest_probe(requests.game("mastermind"))


class EndlessSolver(Solver):
    """Searches until it is stopped."""

    def __init__(self):
        super().__init__()
        self.started, self.stopped = Event(), Event()

    def warm_up(self):
        pass

    def suggest_probe(self, notebook, *, stop, **_):
        with stop.calling(self.stopped.set):
            self.started.set()
            cut_short = stop.is_set or self.stopped.wait(PATIENCE)
        status = Status(NotebookState.UNDECIDED, "Stopped.", cut_short=cut_short)
        return Advice(status, (), Count(0), False, Engine.TABLE)


@pytest.fixture
def solver():
    return EndlessSolver()


@pytest.fixture
def endless(solver):
    with Server(Service(solver)) as server:
        yield server


def test_the_best_so_far_arrives_before_the_deadline(endless):
    with Client(endless.address, timeout=1.5) as client:
        assert client.suggest_probe("mastermind").cut_short


def test_cancelling_a_call_stops_its_search(endless, solver):
    with grpc.insecure_channel(endless.address) as channel:
        call = SolverServiceStub(channel).SuggestProbe.future(REQUEST)
        assert solver.started.wait(PATIENCE)
        assert not solver.stopped.is_set()
        call.cancel()
        assert solver.stopped.wait(PATIENCE)


def test_stopping_the_server_stops_its_searches(endless, solver):
    with grpc.insecure_channel(endless.address) as channel:
        call = SolverServiceStub(channel).SuggestProbe.future(REQUEST)
        assert solver.started.wait(PATIENCE)
        endless.stop(grace=0)
        assert solver.stopped.wait(PATIENCE)
        assert call.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)
