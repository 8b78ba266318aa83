"""The notebook of a game played elsewhere. A change that fails leaves it as it was."""

from argparse import Namespace
from dataclasses import dataclass, replace

from nextprobe import Memory, NextprobeError, requests
from nextprobe.remembering import Remembering
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options
from nextprobe_server.cli.backend import Backend
from nextprobe_solver import InputError
from nextprobe_solver.game.errors import counted, show

_GAME_OVER = (pb.NOTEBOOK_STATE_SOLVED, pb.NOTEBOOK_STATE_OUT_OF_PROBES)


@dataclass(frozen=True)
class _Notes:
    """As typed: the service reads the notation, so a server's own games need no file here."""

    round: int
    rows: tuple[str, ...]
    rejected_words: tuple[str, ...]


class Assistant:
    """`advice` is the service's answer to the notebook as it stands."""

    def __init__(self, arguments: Namespace, backend: Backend) -> None:
        self._arguments, self._backend = arguments, backend
        given = game_options.read_notebook(arguments, backend)
        self._game: pb.Game = given["game"]
        self._known_words = given["known_words"]
        self._remembering = game_options.open_memory(arguments, backend, self._game)
        self._memory = None if arguments.memory is None else Memory(arguments.memory)
        rows, rejected = tuple(given["rows"]), tuple(given["rejected_words"] or ())
        self._notes = _Notes(self._game.round, rows, rejected)
        self.advice = self._ask(self._notes)
        self._earlier = [replace(self._notes, rows=rows[:count]) for count in range(len(rows))]

    @property
    def round(self) -> int:
        return self._notes.round

    @property
    def rows(self) -> tuple[str, ...]:
        return self._notes.rows

    def add(self, text: str) -> None:
        """`PROBE=FEEDBACK`, or the feedback to the suggested probe."""
        row = text if "=" in text else f"{self._suggested(text)}={text}"
        try:
            self._change(replace(self._notes, rows=(*self.rows, row)))
        except NextprobeError as error:
            if "=" not in text and error.field.endswith("feedback"):
                error.message += "; for another probe write PROBE=FEEDBACK, or see help"
            raise

    def fix(self, number: int, text: str) -> None:
        """`PROBE=FEEDBACK`, or other feedback to the row's own probe."""
        rows = list(self.rows)
        if not 1 <= number <= len(rows):
            raise InputError(f"there is no row {number}; you have {counted(len(rows), 'row')}")
        probe = rows[number - 1].rpartition("=")[0]
        rows[number - 1] = text if "=" in text else f"{probe}={text}"
        self._change(replace(self._notes, rows=tuple(rows)))

    def reject(self, words: list[str]) -> None:
        """With no words, the suggested one."""
        rejected = (*self._notes.rejected_words, *(words or [self._suggested("reject")]))
        self._change(replace(self._notes, rejected_words=rejected))

    def next_secret(self) -> None:
        self.remember()
        self._change(replace(self._notes, round=self.round and self.round + 1, rows=()))

    def undo(self) -> None:
        if not self._earlier:
            raise InputError("there is nothing to undo")
        self.advice = self._ask(self._earlier[-1])
        self._notes = self._earlier.pop()

    def remember(self) -> None:
        """A memory cannot forget, so it gets a game's words only once the player is done."""
        self._remembering.call(lambda _: self.advice, self._request(self._notes))

    def _suggested(self, text: str) -> str:
        if not self.advice.suggestions:
            raise InputError(f"no probe is suggested that {show(text)} could answer; see help")
        return self.advice.suggestions[0].probe.text

    def _change(self, notes: _Notes) -> None:
        advice = self._ask(notes)
        if advice.state == pb.NOTEBOOK_STATE_CONTRADICTORY != self.advice.state:
            raise InputError(
                f"{advice.state_message} Nothing was changed: type it again, "
                "or first mend an earlier row with fix N FEEDBACK."
            )
        self._earlier.append(self._notes)
        self._notes, self.advice = notes, advice
        if advice.state in _GAME_OVER:
            self.remember()

    def _ask(self, notes: _Notes) -> pb.SuggestProbeResponse:
        """With a copy of the memory, which may learn what is later taken back."""
        copy = None
        if self._memory and (length := self._remembering.guessed_length(self._game)):
            copy = Memory()
            copy.learn(self._game.name, **self._memory.recall(self._game.name, length)._asdict())
        remembering = Remembering(self._backend, copy)
        return remembering.call(self._backend.suggest_probe, self._request(notes))

    def _request(self, notes: _Notes) -> pb.SuggestProbeRequest:
        request = requests.suggest_probe(
            self._game,
            notes.rows,
            rejected_words=notes.rejected_words,
            known_words=self._known_words,
            strategy=self._arguments.strategy,
            effort=self._arguments.effort,
        )
        request.notebook.game.round = notes.round
        return request
