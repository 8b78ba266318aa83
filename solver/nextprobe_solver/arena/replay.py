"""Referees a game from its seed and all its probes, so that nothing is kept between turns."""

from collections.abc import Sequence

from nextprobe_solver.arena.any_game import RulesReferee
from nextprobe_solver.arena.referee import RefusalError
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, counted, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.values import read_list, read_number
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.formats.rows import read_notebook, row_pairs
from nextprobe_solver.model.answers import NotebookState, Play, Status
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.words.built_in import BuiltInList
from nextprobe_solver.words.dictionaries import GUESSED_WARNING
from nextprobe_solver.words.equations import broken_rule

Attempt = str | Sequence[int] | InputError

_SEEDS = 1 << 32


def check_attempts(count: int, limits: Limits, game: Game | None = None) -> None:
    """Refuse more probes than a notebook has room for, which is less if the game plays a row."""
    if count > (most := limits.max_rows - bool(game and game.random_first_probe)):
        raise InputError(f"there are {count:,}, but the limit is {most:,}", "probes")


def replay(
    game: Game, attempts: Sequence[Attempt], seed: int, gives_up: bool, limits: Limits
) -> Play:
    """Play the attempts against the secrets that the seed deals, and say where the game stands."""
    with within("probes"):
        attempts = read_list(attempts, "probes")
    check_attempts(len(attempts), limits, game)
    with within("seed"):
        # Python's generator ignores a seed's sign, so a negative seed is made positive here.
        seed = read_number(seed, -_SEEDS // 2, _SEEDS - 1) % _SEEDS
    with within("game"):
        referee = RulesReferee(game, seed, familiar=True)
    problem = ""
    rejected = list[str]()
    for attempt in attempts:
        problem = _try_attempt(referee, attempt, rejected)
    seen = referee.observe()
    if gives_up and not seen.result:
        seen = referee.resign()
    rows = row_pairs(referee.notebook)
    notebook = read_notebook(game, rows, rejected, (), limits, False, (), None)
    warnings = tuple(each for each in game.warnings if each != GUESSED_WARNING)
    status = Status(*_state_and_message(notebook, seen.secrets), warnings)
    score = seen.score if seen.result and game.rules.scoring else None
    return Play(status, notebook, problem, seen.secrets, score)


def _try_attempt(referee: RulesReferee, attempt: Attempt, rejected: list[str]) -> str:
    """Play a probe, or say why it is refused. A word that the dictionary lacks joins `rejected`."""
    game = referee.game
    if referee.observe().result:
        return "The game is over, and takes no more probes."
    try:
        if isinstance(attempt, InputError):
            raise attempt
        referee.act(read_code(game, attempt))
    except RefusalError as refusal:
        if not refusal.rejected_word:
            return f"{refusal.problem}."  # It starts with the probe, whose case must stay.
        if " " not in refusal.rejected_word:  # Symbols that need spaces between them spell no word.
            rejected.append(refusal.rejected_word)
        return _why_unlisted(game, refusal.rejected_word)
    except InputError as error:
        return f"{error.problem[0].upper()}{error.problem[1:].removesuffix('.')}."
    return ""


def _why_unlisted(game: Game, word: str) -> str:
    if game.secret_noun == BuiltInList.EQUATIONS_8.noun and (rule := broken_rule(word)):
        return f"The game does not take {word}: {rule}."
    return f"{word} is not {game.secret_noun or 'a word'} that the game knows."


def _state_and_message(notebook: Notebook, secrets: tuple[Code, ...]) -> tuple[NotebookState, str]:
    """Give the state and its message. Neither needs the candidates, so nothing is searched."""
    played = counted(len(notebook.rows), "probe")
    left = notebook.probes_left
    texts = ", ".join(map(notebook.game.text, secrets))
    shown = f"The {'secrets were' if notebook.boards else 'secret was'} {texts}."
    if notebook.is_won:
        return NotebookState.SOLVED, f"Solved in {played}. {shown}"
    if left == 0:
        return NotebookState.OUT_OF_PROBES, f"The limit of {played} is used up. {shown}"
    if secrets:
        return NotebookState.OPEN, f"The game was given up after {played}. {shown}"
    message = f"{played} played." if left is None else f"{counted(left, 'probe')} left."
    if boards := notebook.boards:
        message += f" {sum(board.is_won for board in boards)} of {len(boards)} boards solved."
    return NotebookState.OPEN, message
