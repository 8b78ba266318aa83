"""Questions about several boards and about false marks beside brute force, on every engine."""

import math
import random
from collections import Counter

import pytest

from nextprobe_solver import Effort, Engine, NotebookState, Solver, Verdict
from support.boards import Board, Boards, random_board, random_boards
from support.checked_steps import checked_sizes
from support.knowledge import Noted
from support.params import NO_TABLE, params_with
from support.seeds import TIMES
from support.varied_games import CATALOG


@pytest.fixture(params=[None, NO_TABLE], ids=["table", "no table"])
def params(request):
    return request.param


@pytest.fixture
def seeds(request, params):
    count = 12 if params else 40
    return [random.Random(f"{request.node.name} {seed}") for seed in range(count * TIMES)]


def some_game(rng, is_true=True):
    count = rng.choice([1, 1, 2, 3])
    lies = count == 1 or rng.random() < 0.3
    return random_boards(rng, count, 4, rng.choice([0, 0.3]), is_true, false_marks=lies)[0]


def test_each_board_has_its_own_candidates_and_count(seeds, params):
    for rng in seeds:
        known, solver = some_game(rng, rng.random() < 0.6), Solver(CATALOG, params=params)
        notebook, engine = known.notebook, rng.choice([None, Engine.CP_SAT])
        every = [board.candidates() for board in known.boards]
        for number, candidates in enumerate(every, 1):
            page = solver.list_candidates(notebook, board=number, engine=engine)
            assert list(page.candidates) == candidates, known
        advice = solver.suggest_probe(notebook, effort=Effort.QUICK, engine=engine)
        assert advice.candidate_count.value == math.prod(map(len, every)), known
        for state, board, candidates in zip(advice.boards, known.boards, every, strict=False):
            if candidates:
                expected = NotebookState.SOLVED if board.is_won else NotebookState.OPEN
                assert (state.state, state.candidate_count.value) == (expected, len(candidates))
        assert len(advice.boards) == len(every) * (len(every) > 1)


def test_facts_weigh_each_candidate_by_its_likelihood(seeds, params):
    for rng in seeds:
        known = some_game(rng)
        number = rng.randint(1, len(known.boards))
        facts, expected = (
            Solver(CATALOG, params=params).deduce_facts(known.notebook, board=number),
            Counter(),
        )
        for code, chance in known.boards[number - 1].chances().items():
            expected.update(dict.fromkeys(enumerate(code), float(chance)))
        found = {(i, x.symbol): x.chance for i, own in enumerate(facts.positions) for x in own}
        assert found == pytest.approx(expected), known


def test_a_check_names_the_first_board_at_fault_with_a_minimal_conflict_and_its_repairs(
    seeds, params
):
    repaired = 0
    for rng in seeds * 2:
        known = some_game(rng, is_true=False)
        if any(
            board.is_won and board.rows[-1].probe not in board.secrets for board in known.boards
        ):
            continue
        check = Solver(CATALOG, params=params).check_notebook(known.notebook)
        faulty = [n for n, board in enumerate(known.boards, 1) if not board.candidates()]
        assert check.verdict is (Verdict.INVALID if faulty else Verdict.VALID), known
        if not faulty:
            assert check.board == 0
            assert check.unique == all(len(b.candidates()) == 1 for b in known.boards), known
            continue
        if len(known.boards) > 1:
            assert check.board == faulty[0], known
            assert check.status.message.startswith(f"Board {faulty[0]}: "), known
        board = known.boards[faulty[0] - 1]
        conflict = {*board.indices(check.conflict_rows, (), check.conflict_possible_secrets)}
        assert not board.candidates(conflict), known
        assert all(board.candidates(conflict - {spare}) for spare in conflict), known
        repairs = {each.row - 1: each.feedbacks for each in check.repairs}
        for index in conflict & {*range(len(board.rows))} if board.false_marks else ():
            probe, others = board.rows[index].probe, board.candidates({*board.everything} - {index})
            could_be = {(x, code == probe) for code in others for x in board.may_show(code, probe)}
            found = {(tuple(str(x).split(",")[0]), bool(x.won)) for x in repairs.get(index, ())}
            assert found == could_be, known
            repaired += bool(found)
    assert repaired


def test_a_secret_is_held_against_the_rows_of_its_board():
    verdicts = set()
    for seed in range(80 * TIMES):
        rng = random.Random(seed)
        known = some_game(rng, rng.random() < 0.7)
        number = rng.randint(1, len(known.boards))
        board = known.boards[number - 1]
        secret = rng.choice(board.candidates()[:2] + rng.choices(board.secrets, k=2))
        check = Solver(CATALOG).check_notebook(known.notebook, secret=secret, board=number)
        wrong = [index + 1 for index in range(len(board.rows)) if not board.fits(secret, [index])]
        assert [each.row for each in check.mismatches] == wrong, known
        assert check.verdict is (Verdict.VALID if board.fits(secret) else Verdict.INVALID), known
        verdicts.add(check.verdict)
    assert len(verdicts) == 2


def test_steps_rule_out_just_what_their_lying_rows_do(seeds, params):
    for rng in seeds:
        [board] = random_boards(rng, 1, 5, rng.choice([0, 0.2]), false_marks=True)[0].boards
        facts = Solver(CATALOG, params=params).deduce_facts(board.notebook, explain=True)
        checked_sizes(board, facts.steps)


def test_a_puzzle_of_false_marks_has_one_answer_and_no_spare_row():
    solver = Solver(CATALOG, params=params_with(steps={"work": 1_000_000}))
    made = 0
    for seed in range(10 * TIMES):
        empty = random_board(random.Random(seed), false_marks=True)
        for puzzle in solver.generate_puzzles(empty.game, count=2, seed=seed).puzzles:
            board = empty.with_rows(Board.of(empty.fields, puzzle.notebook).rows)
            assert board.candidates() == [puzzle.secret], board
            assert not any(row.wins for row in puzzle.notebook.rows), board
            for index in board.everything:
                assert len(board.candidates({*board.everything} - {index})) > 1, board
            made += 1
    assert made


@pytest.mark.parametrize("engine", [Engine.TABLE, Engine.CP_SAT])
def test_a_lie_may_look_like_a_win(engine):
    rules = {"length": 3, "alphabet_size": 3, "feedback_kind": "marks"}
    board = Board(rules | {"lies": {"marks_per_row": 1}}, [Noted((0, 1, 2), tuple("GGG"), False)])
    page = Solver(CATALOG).list_candidates(Boards([board]).notebook, engine=engine)
    assert list(page.candidates) == board.candidates() != []
    page = Solver(CATALOG).list_candidates(CATALOG.notebook(board.game, ["012=GGG"]), engine=engine)
    assert (page.status.state, page.candidates) == (NotebookState.SOLVED, ((0, 1, 2),))
    assert "GGG,not-won" in page.status.warnings[-1]
    earlier = CATALOG.notebook(board.game, ["012=GGG", "000=???"])
    assert list(Solver(CATALOG).list_candidates(earlier).candidates) == board.candidates()
