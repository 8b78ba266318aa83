"""The referee of Mothfolio, a series of rounds that ends when the player banks the score."""

from dataclasses import replace
from typing import Any

from nextprobe_solver.arena.referee import (
    Action,
    Observation,
    Phase,
    Referee,
    built_in_games,
    end_game,
    read_action,
)
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, show, within
from nextprobe_solver.base.values import read_list
from nextprobe_solver.formats.notation import read_code

_GRAMMAR = {"guess": ("symbols",), "reveal": (), "next": (), "bank": ()}

_LEGAL = {
    Phase.PLAYING: ("guess", "reveal", "bank"),
    Phase.SOLVED: ("next", "bank"),
    Phase.REVEALED: ("next", "bank"),
    Phase.ENDED: (),
}


class Mothfolio(Referee):
    """Referees a game of Mothfolio.

    An action is `{"type":"guess","symbols":[0,0,1,2]}` or has the type reveal, next or bank.
    """

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(built_in_games().game("mothfolio", 1), seed)

    def _legal_actions(self) -> tuple[str, ...]:
        kinds = _LEGAL[self._seen.phase]
        return tuple(f'{{"type":"{kind}"}}' for kind in kinds if not _GRAMMAR[kind])

    def _state_after(self, action: Action) -> Observation:
        fields = read_action(action, _GRAMMAR)
        kind = str(fields["type"])
        seen = self._seen
        allowed = ("type", *_GRAMMAR[kind])
        if extra := [field for field in fields if field not in allowed]:
            raise InputError(
                f"{show(extra[0])} is not a field of {kind}, which has only {' and '.join(allowed)}"
            )
        if kind not in _LEGAL[seen.phase]:
            state = "still hidden" if seen.phase is Phase.PLAYING else seen.phase
            legal = " or ".join(_LEGAL[seen.phase])
            raise InputError(f"{kind} is not legal now, as the secret is {state}; use {legal}")
        match kind:
            case "guess":
                with within("symbols"):
                    return self._after_probe(self._read_probe(fields["symbols"]))
            case "reveal":
                return self._end_round(seen)
            case "next":
                return self._next_round()
            case _:
                return end_game(seen)

    def _read_probe(self, symbols: object) -> Code:
        """Read a guess's symbols, and refuse a probe that this round has already seen."""
        probe = read_code(self.game, list(map(_json_number, read_list(symbols, "symbols"))))
        for number, row in enumerate(self._seen.rows, 1):
            if row.probe == probe:
                raise InputError(f"{self.game.text(probe)} was played in row {number}; try another")
        return probe

    def _next_round(self) -> Observation:
        """Start the next round, and carry the totals over."""
        seen = self._seen
        return replace(
            self._start_round(built_in_games().game(self.game.name, seen.round + 1)),
            round=seen.round + 1,
            score=seen.score,
            rounds_solved=seen.rounds_solved,
            rounds_revealed=seen.rounds_revealed,
        )


def _json_number(value: Any) -> Any:
    """Turn 1.0 into 1, as the JSON Schema of the game's actions counts both as integers."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
