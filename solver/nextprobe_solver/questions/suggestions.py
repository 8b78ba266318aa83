"""Describes a chosen probe: what it does to the candidates, and why it is suggested."""

from collections.abc import Sequence

from nextprobe_solver.advice.allowance import measurable_after_stop
from nextprobe_solver.advice.method import Task
from nextprobe_solver.advice.partition import Measures, Partition, measure, plausible_partition
from nextprobe_solver.advice.position import Board, Position
from nextprobe_solver.advice.value import Choice
from nextprobe_solver.advice.word_choice import acceptance_chance
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import counted
from nextprobe_solver.model.answers import Basis, Count, Outlook, Strategy, Suggestion
from nextprobe_solver.questions.wording import joined


def describe(task: Task, choices: Sequence[Choice]) -> list[Suggestion]:
    """Turn choices into suggestions. After a stop, the later ones may be left out."""
    if len(choices) > 1:
        least = 1 + measurable_after_stop(task.position, task.params)
        return [_suggestion(task, choice) for choice in task.stop.until_set(choices, least)]
    return [_suggestion(task, choice) for choice in choices]


def _suggestion(task: Task, choice: Choice) -> Suggestion:
    position = task.position
    probe = choice.probe
    outlook = choice.value.outlook() if choice.value else None
    measures = measure(position, probe, task.stop)
    solved = position.boards_solved_by(probe)
    return Suggestion(
        probe,
        any(board.pool.are_candidates or board.has_candidate(probe) for board in solved),
        outlook,
        measures.largest_part,
        measures.bits,
        _reason(task, choice, solved, measures, outlook),
        acceptance_chance(position, probe),
        most_plausible_left=_most_plausible_left(position, probe),
    )


def _most_plausible_left(position: Position, probe: Code) -> int | None:
    """Count the plausible secrets in the part that has the most, on any board."""
    if position.notebook.rules.word_classes is None:
        return None
    partitions = [plausible_partition(board, probe) for board in position.boards]
    return max((each.largest for each in partitions if each), default=0)


def _reason(
    task: Task, choice: Choice, solved: list[Board], measures: Measures, outlook: Outlook | None
) -> str:
    """Say what the probe may solve, what else it does, and what to expect after it."""
    position = task.position
    if not position.size:
        return "It is legal, but no candidate was found by which to judge it."
    if len(position.boards) == 1 and solved:
        if solved[0].has_only_strings:
            return (
                "The lexicon lacks it, but it fits the rows. If the game refuses it, try the next."
            )
        if _has_one_secret(solved[0]):
            return "Nothing else that is known fits the rows."
        if _is_only_plausible(solved[0], choice.probe):
            return "It is the only plausible secret left."
    reason = _claim(position, solved, choice.probe)
    if effect := _effect(task, choice, bool(solved), measures):
        reason += f", {'and' if solved else 'but'} it {effect}"
    if outlook and task.looks_ahead:
        reason += f": {_prospect(outlook, position.notebook.probes_left == 1)}"
    return f"{reason}."


def _has_one_secret(board: Board) -> bool:
    return board.count == Count(1) or (board.pool.is_complete and len(board.pool) == 1)


def _is_only_plausible(board: Board, probe: Code) -> bool:
    plausible = board.plausible
    return plausible is not None and len(plausible) == 1 and plausible.code(0) == probe


def _claim(position: Position, solved: list[Board], probe: Code) -> str:
    if len(position.boards) == 1:
        return "It could be the secret" if solved else "It cannot be the secret"
    if sure := [board for board in solved if _has_one_secret(board)]:
        return f"Nothing else that is known fits board {sure[0].number}"
    if likely := [board for board in solved if _is_only_plausible(board, probe)]:
        return f"It is the only plausible secret of board {likely[0].number}"
    numbers = [str(board.number) for board in solved]
    return f"It could solve board {joined(numbers, 'or')}" if solved else "It solves no board"


def _effect(task: Task, choice: Choice, may_win: bool, measures: Measures) -> str:
    """Say what the probe does to the candidates, if anything is known of that."""
    if not task.position.is_single:
        return f"tells {measures.bits:.2f} bits on average" if measures.bits else ""
    pool = task.board.pool
    rules = task.board.notebook.rules
    (partition,) = measures.partitions
    if not pool.is_complete:
        noun = "sampled candidate" if pool.are_candidates else "nearly fitting code"
        return f"tells {partition.bits:.2f} bits about {counted(len(pool), noun)}"
    if len(partition.sizes) == 1 and not may_win:
        return "secures points in case of a loss" if rules.pays_for_losses else "is legal"
    noun = "string" if task.board.has_only_strings else "candidate"
    plausible = plausible_partition(task.board, choice.probe)
    if plausible and len(plausible.sizes) > 1:
        partition = plausible
        noun = "plausible secret"
    if (choice.value and task.looks_ahead) or task.board.has_only_strings:
        return _split(partition, noun)
    own, _ = _phrases(task.strategy, partition, noun)
    if may_win or choice.rival is None or rules.guesses_words:
        return own
    rivals, contrast = _phrases(task.strategy, Partition.of(rules, choice.rival, pool), noun)
    return own if rivals == own else f"{own}, where {contrast}"


def _phrases(strategy: Strategy, partition: Partition, noun: str) -> tuple[str, str]:
    """Say what a probe does by the strategy's measure, and say the same of the best candidate."""
    match strategy:
        case Strategy.KNUTH:
            most = counted(partition.largest, noun)
            return f"leaves at most {most}", f"a candidate may leave {partition.largest:,}"
        case Strategy.MOST_PARTS:
            return _split(partition, noun), f"the best candidate makes {len(partition.sizes):,}"
        case Strategy.EXPECTED_SIZE:
            size = f"{partition.expected_size:,.2f}"
            return f"leaves {size} {noun}s on average", f"the best candidate leaves {size}"
        case _:
            bits = f"{partition.bits:.3f}"
            return f"tells {bits} bits on average", f"the best candidate tells {bits}"


def _split(partition: Partition, noun: str) -> str:
    if partition.largest == 1:
        return f"tells all {len(partition.sizes):,} {noun}s apart"
    return f"splits the {noun}s into {len(partition.sizes):,} parts"


def _prospect(outlook: Outlook, is_last: bool) -> str:
    """Say what to expect of the game after the probe."""
    chance = outlook.win_chance
    if outlook.basis is Basis.ESTIMATE:
        if is_last and chance is not None:
            return f"its chance to win is about {min(chance, 0.999):.1%}"
        return f"the game should take about {outlook.expected_probes:.1f} probes from here"
    play = "best play" if outlook.basis is Basis.OPTIMAL else "the best play found, not proven,"
    if chance is None or chance == 1:
        return f"{play} then wins in {outlook.expected_probes:.2f} probes on average"
    points = "" if outlook.expected_score is None else f" and {outlook.expected_score:.2f} points"
    return f"{play} then has a {min(chance, 0.999):.1%} chance to win{points}"
