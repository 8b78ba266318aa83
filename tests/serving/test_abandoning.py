"""Work ends once nobody waits for it, even where it has no best answer so far."""

import threading
from collections import Counter

import grpc
import pytest

from nextprobe import DeadlineError, requests
from nextprobe.v1.solver_pb2_grpc import SolverServiceStub
from nextprobe_server.service import Service
from nextprobe_server.serving import Server, Settings
from nextprobe_server.serving.dispatcher import Dispatcher
from nextprobe_server.serving.queues import Caller
from nextprobe_solver import Solver
from nextprobe_solver.base.stop import abandonment
from nextprobe_solver.formats import constraints, notation
from nextprobe_solver.model.constraints import Constraint
from support.held import PATIENCE, eventually
from support.long_constraints import long_constraints

LONG = long_constraints(8, 5)
WORDS = ["crane", "sloth", "moist"]


class UnwarmedSolver(Solver):
    def warm_up(self):
        pass


def game(**rules):
    return requests.game(rules={"length": 11, "alphabet_size": 4} | rules)


def hook(monkeypatch, owner, name, at_third_call):
    """Count the calls of a method."""
    counts = Counter()
    method = getattr(owner, name)

    def counted(*arguments):
        counts[name] += 1
        if counts[name] == 3:
            at_third_call()
        return method(*arguments)

    monkeypatch.setattr(owner, name, counted)
    return counts


@pytest.mark.parametrize(
    ("rpc", "message", "owner", "name"),
    [
        (
            "PlayGame",
            requests.play_game(game(secret_constraints=LONG)),
            constraints.ConstraintReader,
            "read",
        ),
        ("PlayGame", requests.play_game(game(secret_constraints=LONG)), Constraint, "allows"),
        (
            "SuggestProbe",
            requests.suggest_probe("mastermind", ["0011=1,0"] * 9),
            notation,
            "_read_short",
        ),
        (
            "PlayGame",
            requests.play_game(game(probe_constraints=LONG), ["0" * 11] * 9),
            Constraint,
            "allows",
        ),
        (
            "ComputeFeedback",
            requests.compute_feedback(
                "wordle", *WORDS[:2], words=WORDS, rules={"secret_constraints": LONG}
            ),
            Constraint,
            "allows",
        ),
    ],
    ids=["parsing", "dealing", "reading feedback", "refereeing", "narrowing a list"],
)
def test_a_cancelled_call_takes_no_further_step(monkeypatch, rpc, message, owner, name):
    is_held = threading.Event()

    def hold():
        is_held.set()
        eventually(lambda: abandonment().is_set)

    service = Service(UnwarmedSolver())  # Its own games have statements to read.
    counts = hook(monkeypatch, owner, name, hold)
    with (
        Server(service, Settings(port=0)) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        call = getattr(SolverServiceStub(channel), rpc).future(message)
        assert is_held.wait(PATIENCE)
        call.cancel()
        dispatcher = server._dispatcher
        queues = dispatcher.queues.by_load.values()
        eventually(lambda: not dispatcher.callers and not any(each.running.own for each in queues))
    assert counts[name] == 3


def test_reading_ends_at_the_deadline_of_a_caller_who_stays(monkeypatch):
    caller = Caller("http", seconds=PATIENCE)
    dispatcher = Dispatcher(Service(), Settings())
    counts = hook(
        monkeypatch, constraints.ConstraintReader, "read", lambda: setattr(caller, "deadline", 0)
    )
    data = requests.play_game(game(secret_constraints=LONG)).SerializeToString()
    with pytest.raises(DeadlineError):
        dispatcher.answer("PlayGame", data, caller)
    assert counts["read"] == 3
    assert dispatcher.answer("PlayGame", data, Caller("http"))
    dispatcher.close()
