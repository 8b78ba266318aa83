"""Says how many probes or boards the small allowance of work that follows a stop pays for."""

from nextprobe_solver.advice.params import AdviceParams
from nextprobe_solver.advice.position import Position
from nextprobe_solver.model.constraints import size_of
from nextprobe_solver.model.notebook import Notebook

_WORK_PER_ITEM = 25_000
"""This much goes to reading one probe, or to measuring it on one board, however small."""
_WORK_PER_ROW_SYMBOL = 500
_WORK_PER_CONSTRAINT_NODE = 1_500


def readable_after_stop(notebook: Notebook, params: AdviceParams) -> int:
    """Count the probes that can be read and held against the rules. There is at least one."""
    return 1 + params.work_after_stop // _work_on_one_code(notebook.each_board[0])


def measurable_after_stop(position: Position, params: AdviceParams) -> int:
    """Count the probes that can be checked and measured on every open board."""
    symbols = sum(board.pool.codes.size for board in position.boards)
    checks = len(position.boards) * _work_on_one_code(position.shared)
    return params.work_after_stop // (symbols + checks)


def assessable_after_stop(notebook: Notebook, params: AdviceParams) -> int:
    """Count the boards whose candidates can be found. There is at least one."""
    board = notebook.each_board[0]
    rules = board.rules
    passes = len(notebook.rows) if rules.lies else 1
    filtering = rules.secret_space.size * (rules.length * max(passes, 1) + _nodes(board))
    return 1 + params.work_after_stop // (filtering + _work_on_one_code(board))


def _work_on_one_code(board: Notebook) -> int:
    rows = _WORK_PER_ROW_SYMBOL * len(board.rows) * board.rules.length
    return _WORK_PER_ITEM + rows + _WORK_PER_CONSTRAINT_NODE * _nodes(board)


def _nodes(board: Notebook) -> int:
    rules = board.rules
    return size_of((*board.constraints, *rules.secret_constraints, *rules.probe_constraints))
