"""Why no secret at all gives a row, where one sentence can say so."""

from nextprobe_solver.game.errors import counted
from nextprobe_solver.game.feedback import Mark
from nextprobe_solver.game.game import Game
from nextprobe_solver.game.notebook import Row


def why_impossible(game: Game, row: Row) -> str | None:
    """None proves nothing: the engines find the rows that are impossible for subtler reasons."""
    rules, (probe, feedback) = game.rules, row
    elsewhere = feedback.elsewhere or feedback.marks.count(Mark.PRESENT)
    matches = feedback.in_place + elsewhere
    if matches > rules.length:
        return f"it counts {counted(matches, 'symbol')}, and a code has only {rules.length}"
    if elsewhere and feedback.in_place == rules.length - 1:
        return "with every other symbol in place, the one that is left has nowhere else to go"
    if elsewhere and len(set(probe)) == 1:
        name = rules.alphabet[probe[0]]
        return f"every position plays {name}, so any {name} in the secret would be in place"
    if rules.distinct_secret_symbols and matches > len(set(probe)):
        return (
            f"the secret repeats no symbol, so this probe can match at most {len(set(probe))}, "
            f"not {matches}"
        )
    absent = set()
    for symbol, mark in zip(probe, feedback.marks, strict=False):
        if mark == Mark.ABSENT:
            absent.add(symbol)
        elif mark == Mark.PRESENT and symbol in absent:
            name = rules.alphabet[symbol]
            return f"{name} is marked absent and then present, but the earlier copy is marked first"
    return None
