"""Checking a book by playing every secret, with the plain feedback function as the referee."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from nextprobe_solver.advice.books.book import Book
from nextprobe_solver.game.errors import InputError
from nextprobe_solver.game.feedback import Feedback, compute_feedback, pack_feedback
from nextprobe_solver.game.game import Game
from nextprobe_solver.game.legality import all_secrets, probe_objection
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Code


@dataclass
class Replay:
    wins: Counter[int] = field(default_factory=Counter)
    """How many secrets were found with each number of probes."""
    losses: int = 0
    total_probes: int = 0


def verify(book: Book) -> Replay:
    """Raises InputError where the book plays an illegal probe or stops before the game is over."""
    rules, game, replay = book.rules, Game(book.rules), Replay()
    edges = zip(book.parents.tolist(), book.feedbacks.tolist(), strict=True)
    child_of = {edge: node for node, edge in enumerate(edges)}
    if len(child_of) < len(book.parents):
        raise InputError("it has two probes for one position")
    todo: list[tuple[int, tuple[Row, ...], list[Code]]] = [(0, (), all_secrets(rules))]
    while todo:
        node, rows, secrets = todo.pop()
        probe = book.probe(node)
        if objection := probe_objection(game, rows, probe):
            raise InputError(f"{_after(game, rows)} it plays an illegal probe: {objection}")
        if probe in dict(rows):
            raise InputError(f"{_after(game, rows)} it plays {game.text(probe)} again")
        replay.total_probes += len(secrets)
        parts: defaultdict[Feedback, list[Code]] = defaultdict(list)
        for secret in secrets:
            parts[compute_feedback(rules.feedback_kind, secret, probe)].append(secret)
        for feedback, part in parts.items():
            played = (*rows, Row(probe, feedback))
            if played[-1].wins:
                replay.wins[len(played)] += 1
            elif len(played) == rules.max_probes:
                replay.losses += len(part)
            elif child := child_of.pop((node, pack_feedback(rules, feedback)), None):
                todo.append((child, played, part))
            else:
                raise InputError(f"{_after(game, played)} it has no probe")
    if len(child_of) > 1:
        raise InputError("it has probes that no game reaches")
    return replay


def _after(game: Game, rows: tuple[Row, ...]) -> str:
    played = " ".join(f"{game.text(probe)}={feedback}" for probe, feedback in rows)
    return f"after {played}" if rows else "at the start"
