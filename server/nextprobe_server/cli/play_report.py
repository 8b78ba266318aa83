"""Telling a person what a referee shows."""

from nextprobe_server.cli import output
from nextprobe_solver import Game
from nextprobe_solver.arena import Observation, Phase, Result
from nextprobe_solver.game.errors import counted


def print_round(game: Game, seen: Observation, *, is_numbered: bool) -> None:
    rules = game.rules
    if rules.words:
        secret = f"one of {counted(rules.secret_count, 'word')} of {rules.length} letters"
    else:
        legend = ", ".join(f"{rules.alphabet[symbol]} {name}" for name, symbol in game.aliases)
        repeats = "all different" if rules.distinct_secret_symbols else "which may repeat"
        secret = f"{rules.length} symbols, {repeats}, out of {legend}"
    start = f"Round {seen.round}. " if is_numbered else ""
    output.line(f"{start}You have {counted(seen.probes_left, 'probe')} to find {secret}.")


def print_change(game: Game, before: Observation, seen: Observation) -> None:
    if seen.round > before.round:
        output.line()
        print_round(game, seen, is_numbered=True)
    elif len(seen.rows) > len(before.rows):
        probe, feedback = seen.rows[-1]
        counts = f"{feedback.in_place} in place, {feedback.elsewhere} elsewhere"
        answer = feedback if feedback.marks else counts
        output.line(f"{len(seen.rows)}/{game.rules.max_probes}  {game.text(probe)}  {answer}")
    elif seen.phase is Phase.PLAYING:
        output.line(f"Draft: {game.text(seen.draft).ljust(game.rules.length, '_')}")

    if seen.secret and not before.secret:
        points = counted(seen.round_points, "point")
        if seen.rounds_solved > before.rounds_solved:
            output.line(f"Solved in {counted(len(seen.rows), 'probe')}, for {points}.")
        else:
            output.line(f"The secret was {game.text(seen.secret)}; you get {points}.")
    if seen.result:
        result = "a win" if seen.result is Result.WIN else "a loss"
        output.line(f"The game ends in {result}, with a score of {seen.score:,}.")
