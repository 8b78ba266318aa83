"""Makes reward functions for the trainers of language models, such as TRL's `GRPOTrainer`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, Protocol, Unpack

from grpc import StatusCode

from nextprobe import requests
from nextprobe.connection import Connection
from nextprobe.endpoint import DEFAULT_ADDRESS
from nextprobe.errors import bad_argument, error_for
from nextprobe.filling import fill, is_list, refusal
from nextprobe.statuses import error_of_result
from nextprobe.v1 import solver_pb2 as pb

__all__ = ["Grader", "RewardFunction"]

_COLUMNS = "game", "rows", *requests.NotebookOptions.__annotations__
_MOST_REPLIES = 2_000
"""One position may have so many. A request is given no more, which keeps its response small."""
_FRAMING_BYTES = 16
"""A field takes at most this much of a message besides its contents."""


class Grader(Protocol):
    """A `Connection` is a grader, and so is the server's own `Service`."""

    def list_games(self, request: pb.ListGamesRequest) -> pb.ListGamesResponse: ...

    def grade_probes(self, request: pb.GradeProbesRequest) -> pb.GradeProbesResponse: ...


class _Attempt(NamedTuple):
    """This is one completion's reply, with its place among the completions."""

    place: int
    reply: str


_Groups = dict[bytes, list[_Attempt]]
"""This maps a serialized notebook to the attempts at its next probe."""


class RewardFunction:
    """Rewards each completion from 0 to 1, by the grade of the probe in it.

    `game`, with `round`, `rules` and `words`, is as for a `Client`. `server` is an address, or a
    function that makes a `Grader`, such as the class `nextprobe_server.service.Service` to grade in
    this process. That is made at the first call in each process, so the function can be pickled.

        reward = RewardFunction("mastermind", server="127.0.0.1:50051")
        reward(completions=["I try [3412]."], rows=[["0011=1,0", "0223=0,2"]])
    """

    def __init__(
        self,
        game: requests.GameLike = None,
        *,
        server: str | Callable[[], Grader] = DEFAULT_ADDRESS,
        effort: str | None = None,
        **options: Unpack[requests.GameOptions],
    ) -> None:
        self.__name__ = "nextprobe_grade"  # Trainers log a reward under its function's name.
        if isinstance(server, str):
            server = partial(Connection, server, timeout=None, wait_when_busy=True)
        if not callable(server):
            raise refusal("server", server, "an address, or a function such as the class Service")
        self._make_grader = server
        self._empty = requests.grade_probes([], game=requests.game(game, **options), effort=effort)

    def __call__(
        self, prompts: object = None, completions: Sequence[object] = (), **columns: Any
    ) -> list[float]:
        """Return a reward for each completion, which is text or a list of messages.

        Each column has a value for each completion. `rows` is the game so far. `game`, `round`,
        `rules` and `words` override the function's own, and the other fields of a notebook may be
        given too. All may instead be keys of `infos`. Further columns and the prompts are ignored.

        A position that cannot be graded raises NextprobeError, since 0 would blame the model.
        """
        groups = self._groups(completions, columns)
        rewards = [0.0] * len(completions)
        for batch in self._batches(groups):
            results = self._grader.grade_probes(self._request(batch)).results
            for attempts, result in zip(batch.values(), results, strict=True):
                _check(result, attempts[0].place)
                for attempt, grade in zip(attempts, result.grades, strict=True):
                    rewards[attempt.place] = grade.reward
        return rewards

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the grader, which belongs to this process."""
        return {name: value for name, value in vars(self).items() if name != "_grader"}

    @cached_property
    def _grader(self) -> Grader:
        return self._make_grader()

    @cached_property
    def _limits(self) -> pb.Limits:
        return self._grader.list_games(requests.list_games()).limits

    def _groups(self, completions: Sequence[object], columns: Mapping[str, Any]) -> _Groups:
        if not isinstance(completions, Sequence) or isinstance(completions, str):
            raise refusal("completions", completions, "a list")
        groups: _Groups = defaultdict(list)
        for place, example in enumerate(_examples(columns, len(completions))):
            notebook = self._notebook(example).SerializeToString()
            groups[notebook].append(_Attempt(place, _reply_of(completions[place])))
        return groups

    def _notebook(self, example: dict[str, Any]) -> pb.Notebook:
        """Give an example's notebook. It has a game only if that is not the function's own."""
        if "rows" not in example:
            raise bad_argument("rows", "missing; give a column of each game's rows so far")
        game = self._empty.game
        if (name := example.pop("game", game.name)) != game.name:
            game = fill(requests.game(game), {"name": name}, "game")
        elif not example.keys() & requests.GameOptions.__annotations__:
            return requests.position(None, **example).notebook
        notebook = requests.position(game, **example).notebook
        if notebook.game == self._empty.game:
            notebook.ClearField("game")
        return notebook

    def _batches(self, groups: _Groups) -> Iterator[_Groups]:
        """Divide the attempts among as few requests as the server's limits allow."""
        room = self._limits.max_message_bytes - self._empty.ByteSize()
        batch: _Groups = {}
        count = 0
        size = 0
        for notebook, attempts in groups.items():
            notebook_size = len(notebook) + 2 * _FRAMING_BYTES
            for place, reply in attempts:
                # Only the end is sent of a reply that no request could hold.
                encoded = reply.encode(errors="replace")[-(room - notebook_size - _FRAMING_BYTES) :]
                reply_size = len(encoded) + _FRAMING_BYTES
                is_new = notebook not in batch
                is_full = (
                    count == _MOST_REPLIES or len(batch) + is_new > self._limits.max_batch_size
                )
                if batch and (is_full or size + reply_size + is_new * notebook_size > room):
                    yield batch
                    batch = {}
                    count = 0
                    size = 0
                count += 1
                size += reply_size + (0 if notebook in batch else notebook_size)
                sent = _Attempt(place, encoded.decode(errors="ignore"))
                batch.setdefault(notebook, []).append(sent)
        if batch:
            yield batch

    def _request(self, batch: _Groups) -> pb.GradeProbesRequest:
        request = pb.GradeProbesRequest()
        request.CopyFrom(self._empty)
        for notebook, attempts in batch.items():
            replies = [attempt.reply for attempt in attempts]
            request.positions.add(notebook=pb.Notebook.FromString(notebook), replies=replies)
        return request


def _examples(columns: Mapping[str, Any], count: int) -> Iterator[dict[str, Any]]:
    """Give each completion's own values of the columns that describe a position."""
    used = {name: columns[name] for name in (*_COLUMNS, "infos") if name in columns}
    for name, column in used.items():
        if not is_list(column) or len(list(column)) != count:
            raise refusal(name, column, f"a list with a value for each of {count:,} completions")
    for place in range(count):
        own = {name: column[place] for name, column in used.items()}
        info = own.pop("infos", None)
        values = {**info, **own} if isinstance(info, Mapping) else own
        yield {name: values[name] for name in _COLUMNS if values.get(name) is not None}


def _reply_of(completion: object) -> str:
    """Give a completion's text. Of a conversation, that is the assistant's last message."""
    if not is_list(completion):
        return _text_of(completion)
    own = [message for message in completion if _field(message, "role") == "assistant"]
    return _text_of(_field(own[-1], "content")) if own else ""


def _text_of(content: object) -> str:
    """Give the text of a message's content, which may be in parts, or None beside a tool call."""
    if is_list(content):
        return "".join(_text_of(_field(part, "text")) for part in content)
    if not isinstance(content, str | None):
        raise refusal("completions", content, "text, or a list of messages")
    return content or ""


def _field(record: object, name: str) -> object:
    """Read a field of a mapping, as TRL's messages are, or of an object, as in verifiers."""
    if isinstance(record, Mapping):
        return record.get(name)
    if not hasattr(record, "__dict__"):
        raise refusal("completions", record, "a message, or a part of one")
    return getattr(record, name, None)


def _check(result: pb.GradeProbesResult, place: int) -> None:
    """Raise the error of a position that has no grades, or none that can be trusted."""
    if result.HasField("error"):
        error = error_of_result(result.error)
        error.add_note(f"It is about the position of completions[{place}].")
        raise error
    if result.cut_short:
        problem = f"the deadline cut short the grade of completions[{place}]; allow more time"
        raise error_for(StatusCode.DEADLINE_EXCEEDED, problem)
