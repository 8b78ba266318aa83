"""The exported model, loaded and solved by OR-Tools with nothing of ours."""

import itertools
import random
import tempfile

import pytest
from google.protobuf import text_format
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

from nextprobe_solver import Catalog, Limits, PreconditionError, Solver, Stop
from support.boards import random_boards
from support.knowledge import random_knowledge
from support.seeds import TIMES
from support.tiny_games import tiny_game
from support.varied_games import CATALOG

SOLVER = Solver(CATALOG)


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, variables):
        super().__init__()
        self.variables = variables
        self.codes = []

    def on_solution_callback(self):
        self.codes.append(tuple(map(self.value, self.variables)))


def solutions(exported):
    """Give every solution, so that a secret which two of them share comes twice."""
    message = cp_model_pb2.CpModelProto.FromString(exported.model)
    names = [each.name for each in message.variables]
    assert len({*names} - {""}) == len(names)
    assert all(each.name for each in message.constraints)
    model = cp_model.CpModel()
    model.proto.parse_text_format(text_format.MessageToString(message))
    collector = Collector([*map(model.get_int_var_from_proto_index, exported.position_variables)])
    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    assert solver.solve(model, collector) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return sorted(collector.codes)


def test_its_solutions_are_the_candidates_one_for_one():
    for seed in range(100 * TIMES):
        rng = random.Random(seed)
        known = random_knowledge(rng, is_true=rng.random() < 0.8)
        assert solutions(SOLVER.export_model(known.notebook)) == known.candidates(), known


def test_so_are_those_of_each_board_under_lies_and_guessed_dictionaries():
    for seed in range(20 * TIMES):
        rng = random.Random(seed)
        known, _ = random_boards(rng, 2, doubt=0.3, is_true=False, false_marks=seed % 2)
        for each, notebook in (known, known.notebook), tiny_game(rng, guessed_share=0.4):
            for number, board in enumerate(each.boards, 1):
                exported = SOLVER.export_model(notebook, board=number)
                assert solutions(exported) == board.candidates(), each


def test_the_names_say_where_each_part_comes_from():
    rules = {"secret_constraints": ["p1 != R"], "lies": {"max_wrong_rows": 1}}
    game = CATALOG.game("codebreaker", rules=rules | {"distinct_secret_symbols": True})
    known = {"constraints": ["sum > 3"], "possible_secrets": ["GRBY", "GBRY"]}
    exported = SOLVER.export_model(CATALOG.notebook(game, ["RRGB=1,1", "GGBB=1,0"], **known))
    message = cp_model_pb2.CpModelProto.FromString(exported.model)
    variables = [each.name for each in message.variables]
    assert [variables[index] for index in exported.position_variables] == ["p1", "p2", "p3", "p4"]
    assert {"p2=G", "count(R)", "count(R)>1", "constraint 1, part 1"} <= {*variables}
    assert {each.name for each in message.constraints} >= {
        "p1 holds one symbol",
        "distinct symbols",
        "rule 1: p1 != R",
        "row 2: GGBB=1,0",
        "constraint 1: sum > 3",
        "possible secrets",
        "wrong rows: at most 1 row may be wrong",
    }


def test_a_model_is_sent_just_if_a_message_holds_it():
    notebook = CATALOG.notebook(CATALOG.game("mastermind"), ["0011=1,1"])
    model = SOLVER.export_model(notebook).model
    assert Solver(Catalog(limits=Limits(max_message_bytes=len(model)))).export_model(notebook)
    with pytest.raises(PreconditionError, match=r"^notebook: its model is too large to send"):
        Solver(Catalog(limits=Limits(max_message_bytes=len(model) - 1))).export_model(notebook)


def test_a_model_that_is_far_too_large_is_refused_before_it_is_whole(monkeypatch):
    every = itertools.product(range(6), repeat=6)
    game = CATALOG.game(rules={"length": 6, "alphabet_size": 6})
    notebook = CATALOG.notebook(game, possible_secrets=every)
    added = []
    add = cp_model.CpModel.add_bool_or
    monkeypatch.setattr(cp_model.CpModel, "add_bool_or", lambda *a: added.append(1) or add(*a))
    with pytest.raises(PreconditionError, match="too large to send"):
        Solver(Catalog(limits=Limits(max_message_bytes=10_000))).export_model(notebook)
    assert 0 < len(added) < 500


def test_a_stop_gives_no_model_that_lacks_constraints():
    stop = Stop()
    stop.set()
    with pytest.raises(PreconditionError, match="deadline came before the model was whole"):
        SOLVER.export_model(CATALOG.notebook(CATALOG.game("mastermind"), ["0011=1,1"]), stop=stop)


def test_it_is_the_same_where_no_file_can_be_written(monkeypatch, tmp_path):
    notebook = CATALOG.notebook(CATALOG.game("mastermind"), ["0011=1,1"], constraints=["sum > 4"])
    usual = SOLVER.export_model(notebook)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert SOLVER.export_model(notebook) == usual
