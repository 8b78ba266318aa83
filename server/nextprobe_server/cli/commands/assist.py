"""Holds `assist`, which keeps the notebook of a game that is played elsewhere."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from nextprobe import Memory, NextprobeError, requests
from nextprobe.remembering import Remembering
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import (
    answers,
    dialogue,
    game_options,
    notebook_options,
    options,
    output,
)
from nextprobe_server.cli.backend import Backend, open_backend
from nextprobe_server.cli.commands import ExitStatus, command
from nextprobe_server.phrasing import state_in_terms
from nextprobe_solver import InputError
from nextprobe_solver.base.errors import Reason, counted, show

_INSTRUCTIONS = (
    "FEEDBACK          the game's answer to the suggested probe, such as 1,2 or GYBBG",
    "                  ? is a count or mark that is not known, as in 1,? or GY?BG",
    "                  several boards are BYBBG/-/GGBBB, with - for one that is solved",
    "PROBE=FEEDBACK    you played another probe; a pasted row such as slate bbgbb works too",
    "reject [WORD...]  the game refused the suggested word, or these",
    "fix N FEEDBACK    row N was wrong; PROBE=FEEDBACK changes its probe too",
    "where CONSTRAINT  you know this of the secret, such as p1 != 0",
    "doubt             after a contradiction, go on with a wrong row allowed",
    "undo              take back the last change",
    "next              start on the next secret",
    "quit              stop",
)


@command(game_options.NOTEBOOK, game_options.MEMORY, options.ADVICE, options.BACKEND)
def assist(arguments: Namespace) -> ExitStatus:
    """Advise on a game that is played elsewhere, row by row.

    nextprobe assist mothfolio --round 1
    nextprobe assist codebreaker RRGB=1,1
    nextprobe assist quordle
    nextprobe assist word-guess --memory memory.json
    """
    with open_backend(arguments) as backend:
        assistant = _Assistant(arguments, backend)
        output.line("Type the feedback to each suggestion, or PROBE=FEEDBACK; help lists the rest.")
        assistant.print_state()
        with dialogue.ending_with(assistant.remember):
            for text in dialogue.typed_lines(_INSTRUCTIONS):
                with dialogue.reporting_errors():
                    assistant.apply(text)
                    assistant.print_state()
    advice = assistant.advice
    return answers.exit_status(advice.state, has_results=bool(advice.suggestions))


@dataclass(frozen=True)
class _Notes:
    """The notes stay as they were typed, so a game that only the server has needs no file here."""

    round: int
    rows: tuple[str, ...]
    rejected_words: tuple[str, ...]
    constraints: tuple[str, ...]
    possible_secrets: Sequence[requests.CodeLike] | None = None
    max_wrong_rows: int | None = None
    """This is set once the player doubts the rows, and then overrides the game's rule."""


class _Assistant:
    """An assistant has a game's notes and the `advice` for them. A failed change alters neither."""

    def __init__(self, arguments: Namespace, backend: Backend) -> None:
        self._arguments = arguments
        self._backend = backend
        given = notebook_options.read_notebook(arguments, backend)
        self._game: pb.Game = given["game"]
        self._plays_first_row = game_options.plays_first_row(self._game, backend)
        self._known_words = given["known_words"]
        self._remembering = game_options.open_memory(arguments, backend, self._game)
        self._memory = None if arguments.memory is None else Memory(arguments.memory)
        rows = tuple(given["rows"])
        constraints = tuple(given["constraints"])
        rejected = tuple(given["rejected_words"])
        possible = given["possible_secrets"]
        self._notes = _Notes(self._game.round, rows, rejected, constraints, possible)
        self.advice = self._ask(self._notes)
        self._earlier = [
            *(
                replace(self._notes, rows=(), constraints=constraints[:count])
                for count in range(len(constraints))
            ),
            *(replace(self._notes, rows=rows[:count]) for count in range(len(rows))),
        ]
        self._offer = _offer(self._notes, self.advice)
        self._warned: list[str] = []

    def apply(self, text: str) -> None:
        """Make the change that a typed line asks for."""
        notes = self._notes
        verb, *rest = text.split()
        match verb.lower(), rest:
            case "undo", []:
                if not self._earlier:
                    raise InputError("there is nothing to undo")
                self.advice = self._ask(self._earlier[-1])
                self._notes = self._earlier.pop()
                self._offer = _offer(self._notes, self.advice)
            case "next", []:
                self.remember()
                self._change(_Notes(notes.round and notes.round + 1, (), notes.rejected_words, ()))
            case "doubt", []:
                if not self._offer:
                    raise InputError("there is no contradiction that a wrong row could explain")
                self._change(self._offer)
            case "where", []:
                raise InputError("write where CONSTRAINT, such as where p1 != 0")
            case "where", [first, *_] if not first.startswith("="):  # It may be a probe too.
                self._change(replace(notes, constraints=(*notes.constraints, " ".join(rest))))
            case (("reject" | "rejected"), _):
                words = " ".join(rest).replace(",", " ").split() or [self._suggested("reject")]
                self._change(replace(notes, rejected_words=(*notes.rejected_words, *words)))
            case "fix", [number, first, *others] if number.isdecimal() and len(number) < 10:
                self._fix(int(number), " ".join([first, *others]))
            case "fix", _:
                raise InputError(
                    "write fix N FEEDBACK or fix N PROBE=FEEDBACK, where N is a row's number"
                )
            case _:
                self._add(text)

    def print_state(self) -> None:
        """Print the rows and the advice, with any warning that the last advice did not have."""
        output.line()
        output.warnings(text for text in self.advice.warnings if text not in self._warned)
        self._warned = list(self.advice.warnings)
        if self._notes.round:
            output.line(f"Round {self._notes.round}")
        for number, constraint in enumerate(self._notes.constraints, 1):
            output.line(f"Constraint {number}: {constraint}")
        for number, row in enumerate(self._notes.rows, 1):
            output.line(f"{number}. {row}")
        if self._awaits_first_row:
            output.line("The game plays the first row itself. Type it as PROBE=FEEDBACK.")
            return
        output.line(_state_text(self.advice))
        answers.print_boards(self.advice)
        answers.print_best(self.advice)
        if not self.advice.suggestions:
            output.line("Type next for a new secret, undo or fix to mend a row, or quit.")

    def remember(self) -> None:
        """Save the game's words in the memory. That cannot be undone, so it waits for the end."""
        self._remembering.call(lambda _: self.advice, self._request(self._notes))

    @property
    def _awaits_first_row(self) -> bool:
        return self._plays_first_row and not self._notes.rows

    def _add(self, text: str) -> None:
        """Add a row, given whole or as the feedback to the suggested probe."""
        self._put(len(self._notes.rows), text, lambda: self._suggested(text))

    def _fix(self, number: int, text: str) -> None:
        """Replace a row, or only its feedback."""
        rows = self._notes.rows
        if not 1 <= number <= len(rows):
            raise InputError(f"there is no row {number}; you have {counted(len(rows), 'row')}")
        self._put(number - 1, text, lambda: self._probe_of(rows[number - 1]))

    def _put(self, index: int, text: str, probe: Callable[[], str]) -> None:
        """Set a row to the text, as the feedback to `probe` if it can be, or else as a whole row.

        The service decides, as it alone knows the notation of every game.
        """

        def put(row: str) -> None:
            rows = self._notes.rows
            self._change(replace(self._notes, rows=(*rows[:index], row, *rows[index + 1 :])))

        if "=" in text:
            return put(text)
        try:
            row = f"{probe()}={text}"
        except InputError as error:
            refusal = error
        else:
            try:
                return put(row)
            except NextprobeError as error:
                if "feedback" not in error.field:
                    raise
                hint = "for another probe write PROBE=FEEDBACK, or see help"
                refusal = InputError(f"{error.problem}; {hint}")
        try:
            put(text)
        except NextprobeError as error:
            # If neither half of a row was found, the text was more likely meant as feedback.
            if error.reason in (Reason.NOT_A_ROW, Reason.SHARED_GRID):
                raise refusal from None
            raise

    def _probe_of(self, row: str) -> str:
        [(probe, feedback)] = notebook_options.split_rows(
            self._arguments, self._backend, self._game, [row]
        )
        if not feedback:
            raise InputError("type the whole row again, as fix N PROBE=FEEDBACK")
        return probe

    def _suggested(self, text: str) -> str:
        if self._awaits_first_row:
            raise InputError("the first row's probe is the game's own; type it as PROBE=FEEDBACK")
        if not self.advice.suggestions:
            raise InputError(f"no probe is suggested that {show(text)} could answer; see help")
        return self.advice.suggestions[0].probe.text

    def _change(self, notes: _Notes) -> None:
        advice = self._ask(notes)
        self._offer = _offer(notes, advice)
        if advice.state == pb.NOTEBOOK_STATE_CONTRADICTORY != self.advice.state:
            problem = _state_text(advice)
            raise InputError(
                f"{problem} Nothing was changed: type it again, "
                "or first mend an earlier row with fix N FEEDBACK."
            )
        self._earlier.append(self._notes)
        self._notes = notes
        self.advice = advice
        if advice.state in answers.GAME_OVER:
            self.remember()

    def _ask(self, notes: _Notes) -> pb.SuggestProbeResponse:
        """Ask for advice with a copy of the memory, since the player may still undo a change."""
        copy = None
        if self._memory and (length := self._remembering.guessed_length(self._game)):
            copy = Memory()
            copy.learn(self._game.name, **self._memory.recall(self._game.name, length)._asdict())
        remembering = Remembering(self._backend, copy)
        request = self._request(notes)
        return dialogue.interruptibly(
            lambda: remembering.call(self._backend.suggest_probe, request)
        )

    def _request(self, notes: _Notes) -> pb.SuggestProbeRequest:
        request = requests.suggest_probe(
            self._game,
            notes.rows,
            rejected_words=notes.rejected_words,
            known_words=self._known_words,
            constraints=notes.constraints,
            possible_secrets=notes.possible_secrets,
            strategy=self._arguments.strategy,
            effort=self._arguments.effort,
        )
        request.notebook.game.round = notes.round
        if notes.max_wrong_rows is not None:
            request.notebook.game.rules.lies.max_wrong_rows = notes.max_wrong_rows
        return request


def _offer(notes: _Notes, advice: pb.SuggestProbeResponse) -> _Notes | None:
    """Give the notes with which the advice offers to go on, if they contradict each other."""
    for phrase in advice.state_phrases:
        if phrase.is_offer and phrase.value:
            return replace(notes, max_wrong_rows=int(phrase.value))
    return None


def _state_text(advice: pb.SuggestProbeResponse) -> str:
    return state_in_terms(advice, lambda phrase: "type doubt" if phrase.is_offer else phrase.text)
