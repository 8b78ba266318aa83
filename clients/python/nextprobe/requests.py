"""These functions build request messages from plain Python values.

A function that is named after an RPC also gives its parameters and docstring to that RPC's method
on `Client` and `AsyncClient`. Only the type of a value is checked here, because it is the service
that reads the notation and knows the rules.
"""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import TypedDict, TypeVar, Unpack

from google.protobuf.message import Message

from nextprobe.filling import fill, items_of, refusal
from nextprobe.row_fields import attempts_of, code_of, possible_secrets_of, replies_of, rows_of
from nextprobe.shared_games import add_sharing_a_game, is_worth_sharing
from nextprobe.signatures import expand_options
from nextprobe.v1 import solver_pb2 as pb
from nextprobe.value_types import CodeLike, FeedbackLike, GameLike, RowLike, RulesLike

__all__ = [
    "CodeLike",
    "FeedbackLike",
    "GameLike",
    "RowLike",
    "RulesLike",
    "batch_suggest_probes",
    "check_notebook",
    "compute_feedback",
    "deduce_facts",
    "export_model",
    "game",
    "generate_puzzles",
    "grade_probes",
    "list_candidates",
    "list_games",
    "play_game",
    "position",
    "read_notebook",
    "review_notebook",
    "suggest_probe",
]

_Message = TypeVar("_Message", bound=Message)


class GameOptions(TypedDict, total=False):
    """Every function that takes a game accepts these keywords."""

    round: int | None
    rules: RulesLike | None
    words: Iterable[str] | None


class NotebookOptions(GameOptions, total=False):
    """Every function that takes rows accepts these keywords, which are fields of `Notebook`."""

    rejected_words: Iterable[str] | None
    known_words: Iterable[str] | None
    constraints: Iterable[str] | None
    possible_secrets: Iterable[CodeLike] | None


class AdviceOptions(NotebookOptions, total=False):
    """A request for advice accepts these keywords, whether it is alone or in a batch."""

    strategy: str | None
    effort: str | None
    limit: int | None
    engine: str | None
    include_parts: bool | None


@expand_options
def game(name: GameLike = None, **options: Unpack[GameOptions]) -> pb.Game:
    """Describe a game. `words` are its secrets, and replace any that `rules` hold."""
    return _game(name, {**options})


def list_games() -> pb.ListGamesRequest:
    """Ask for the games that the server knows by name, and for its limits."""
    return pb.ListGamesRequest()


@expand_options
def compute_feedback(
    game: GameLike, secret: CodeLike, probe: CodeLike, **options: Unpack[GameOptions]
) -> pb.ComputeFeedbackRequest:
    """Ask what feedback the game gives to `probe` when it hides `secret`."""
    fields = {"game": _game(game, {**options}), "secret": code_of(secret), "probe": code_of(probe)}
    return fill(pb.ComputeFeedbackRequest(), fields)


@expand_options
def list_candidates(
    game: GameLike,
    rows: Iterable[RowLike] = (),
    *,
    page_size: int | None = None,
    page_token: str | None = None,
    engine: str | None = None,
    board: int | None = None,
    order: str | None = None,
    **options: Unpack[NotebookOptions],
) -> pb.ListCandidatesRequest:
    """Ask for one page of the secrets that agree with every row. Several boards need `board`.

    With `order="likeliest"` they come by falling chance, and the response has their `chances`.
    """
    page = {"page_size": page_size, "page_token": page_token, "engine": engine, "board": board}
    return _with_notebook(pb.ListCandidatesRequest(), game, rows, order=order, **page, **options)


@expand_options
def iter_candidates(
    game: GameLike,
    rows: Iterable[RowLike] = (),
    *,
    page_size: int = 1_000,
    engine: str | None = None,
    board: int | None = None,
    order: str | None = None,
    **options: Unpack[NotebookOptions],
) -> pb.ListCandidatesRequest:
    """Ask for every secret that agrees with the rows. A client fetches each page when it is needed.

    It raises `UndecidedError` or `DeadlineError` if the server cannot get further in the list.
    """
    return list_candidates(
        game, rows, page_size=page_size, engine=engine, board=board, order=order, **options
    )


@expand_options
def suggest_probe(
    game: GameLike, rows: Iterable[RowLike] = (), **options: Unpack[AdviceOptions]
) -> pb.SuggestProbeRequest:
    """Ask for the `limit` best probes to play after `rows`.

    With `include_parts`, each lists the feedbacks that it can get, and the candidates for each.
    """
    return _with_notebook(pb.SuggestProbeRequest(), game, rows, **options)


@expand_options
def check_notebook(
    game: GameLike,
    rows: Iterable[RowLike] = (),
    *,
    secret: CodeLike | None = None,
    board: int | None = None,
    **options: Unpack[NotebookOptions],
) -> pb.CheckNotebookRequest:
    """Ask whether the rows can all be right, for `secret` if it is given, and which cannot.

    Of several boards, all are checked unless `board` names one. A `secret` needs its `board`.
    """
    code = None if secret is None else code_of(secret)
    return _with_notebook(
        pb.CheckNotebookRequest(), game, rows, secret=code, board=board, **options
    )


@expand_options
def deduce_facts(
    game: GameLike,
    rows: Iterable[RowLike] = (),
    *,
    explain: bool | None = None,
    board: int | None = None,
    **options: Unpack[NotebookOptions],
) -> pb.DeduceFactsRequest:
    """Ask what each position can still hold, and how often each symbol can occur.

    With `explain`, the response also has the steps by which a person can see why. A game of
    several boards needs `board`.
    """
    return _with_notebook(
        pb.DeduceFactsRequest(), game, rows, explain=explain, board=board, **options
    )


@expand_options
def export_model(
    game: GameLike,
    rows: Iterable[RowLike] = (),
    *,
    board: int | None = None,
    **options: Unpack[NotebookOptions],
) -> pb.ExportModelRequest:
    """Ask for the notebook as a CP-SAT model, whose solutions are its candidates.

    The response's `model` is a serialized `CpModelProto`. Several boards need `board`. The
    memory is not sent.
    """
    return _with_notebook(pb.ExportModelRequest(), game, rows, board=board, **options)


@expand_options
def review_notebook(
    game: GameLike,
    rows: Iterable[RowLike] = (),
    *,
    effort: str | None = None,
    secret: CodeLike | None = None,
    **options: Unpack[NotebookOptions],
) -> pb.ReviewNotebookRequest:
    """Ask for each probe's regret and luck. The memory is not sent, as it may hold the secret.

    Given the `secret`, or `"crane/moist"` for several boards, a row may be a probe alone.
    """
    code = None if secret is None else code_of(secret)
    return _with_notebook(
        pb.ReviewNotebookRequest(), game, rows, effort=effort, secret=code, **options
    )


@expand_options
def generate_puzzles(
    game: GameLike,
    *,
    count: int | None = None,
    seed: int | None = None,
    min_difficulty: int | None = None,
    max_difficulty: int | None = None,
    **options: Unpack[GameOptions],
) -> pb.GeneratePuzzlesRequest:
    """Ask for `count` different puzzles, each a notebook that leaves one secret."""
    fields = {"game": _game(game, {**options}), "count": count, "seed": seed}
    difficulties = {"min_difficulty": min_difficulty, "max_difficulty": max_difficulty}
    return fill(pb.GeneratePuzzlesRequest(), fields | difficulties)


@expand_options
def position(
    game: GameLike,
    rows: Iterable[RowLike],
    probes: Iterable[CodeLike] = (),
    *,
    replies: Iterable[str | None] | None = None,
    **options: Unpack[NotebookOptions],
) -> pb.Position:
    """Describe a game so far, with some probes that might come next, for `grade_probes`.

    `replies` are a model's whole replies, in which the service finds the probes. With None for its
    game, the position is of the game that `grade_probes` is given.
    """
    given = {
        "probes": attempts_of(probes),
        "replies": replies_of([] if replies is None else replies),
    }
    return _with_notebook(pb.Position(), game, rows, **given, **options)


def grade_probes(
    positions: Iterable[pb.Position], *, game: GameLike = None, effort: str | None = None
) -> pb.GradeProbesRequest:
    """Ask for the regret and the reward of each probe of each `requests.position`.

    `game` is that of each position that has none. A word list that positions share is sent once.
    The memory is not sent, so that a reward depends on its position alone.
    """
    batch = fill(pb.GradeProbesRequest(), {"effort": effort})
    return _with_items(batch, "positions", pb.Position, positions, game)


@expand_options
def read_notebook(
    game: GameLike,
    rows: Iterable[RowLike] = (),
    *,
    text: str | None = None,
    **options: Unpack[NotebookOptions],
) -> pb.ReadNotebookRequest:
    """Ask for the game's rules and symbols, and for `rows` and the rows of `text` in typed form.

    `text` is many rows, as a notebook file holds them. A row may lack its probe or its feedback.
    """
    return _with_notebook(pb.ReadNotebookRequest(), game, rows, text=text, **options)


@expand_options
def play_game(
    game: GameLike,
    probes: Iterable[CodeLike] = (),
    *,
    seed: int | None = None,
    give_up: bool | None = None,
    **options: Unpack[GameOptions],
) -> pb.PlayGameRequest:
    """Ask how the game that `seed` deals stands after `probes`. A refused probe uses no turn.

    The memory learns nothing from it, as the referee's dictionary is not the real game's.
    """
    fields = {"game": _game(game, {**options}), "seed": seed, "give_up": give_up}
    return fill(pb.PlayGameRequest(), fields | {"probes": attempts_of(probes)})


def batch_suggest_probes(
    requests: Iterable[pb.SuggestProbeRequest], *, game: GameLike = None
) -> pb.BatchSuggestProbesRequest:
    """Combine requests for advice, which may be about different games, into one batch.

    `game` is that of each request that has none. A word list that requests share is sent once.
    """
    batch = pb.BatchSuggestProbesRequest()
    return _with_items(batch, "requests", pb.SuggestProbeRequest, requests, game)


@expand_options
def batch_for_game(
    game: GameLike, notebooks: Iterable[Iterable[RowLike]], **options: Unpack[AdviceOptions]
) -> pb.BatchSuggestProbesRequest:
    """Ask for advice on many notebooks of one game, each given as its rows.

    A client returns a list with each notebook's response, or with its error, which is not raised.
    """
    common = suggest_probe(game, **options)
    message = deepcopy(common.notebook.game)
    batch = pb.BatchSuggestProbesRequest()
    if is_worth_sharing(message):
        batch.game.CopyFrom(message)
        common.notebook.ClearField("game")
    for index, rows in enumerate(items_of(notebooks, "requests")):
        batch.requests.append(common)
        path = f"requests[{index}].notebook"
        fill(batch.requests[index].notebook, {"rows": rows_of(message, rows, f"{path}.rows")}, path)
    return batch


def _with_items(
    batch: _Message, field: str, kind: type[Message], items: object, game: object
) -> _Message:
    """Fill in a batch with its game and its items, which are messages of a `kind`."""
    if game is not None:
        fill(batch, {"game": _game(game, {})})
    messages = [
        item if isinstance(item, kind) else fill(kind(), item, f"{field}[{index}]")
        for index, item in enumerate(items_of(items, field))
    ]
    add_sharing_a_game(batch, field, messages)
    return batch


def _with_notebook(request: _Message, game: object, rows: object, **options: object) -> _Message:
    """Fill in a request that has a notebook, putting each option in the message that it is for."""
    notebook = _pop(options, NotebookOptions)
    message = _game(game, _pop(notebook, GameOptions))
    if (possible := notebook.get("possible_secrets")) is not None:
        notebook["possible_secrets"] = possible_secrets_of(possible)
    notebook = {"game": message, "rows": rows_of(message, rows, "notebook.rows"), **notebook}
    return fill(request, {"notebook": notebook, **options})


def _pop(options: dict[str, object], group: type) -> dict[str, object]:
    """Remove and return the options that are keys of the TypedDict `group`."""
    return {name: options.pop(name) for name in group.__annotations__ if name in options}


def _game(game: object, options: dict[str, object]) -> pb.Game:
    words = options.pop("words", None)
    fields = game if isinstance(game, pb.Game | Mapping) else {"name": game}
    message = fill(fill(pb.Game(), fields, "game"), options, "game")
    if words is not None:
        message.rules.words.ClearField("text")
        fill(message.rules.words, {"secrets": words}, "game.rules.words")
    listed = message.rules.words
    has_list = words is not None or _names_secrets(options.get("rules"))
    if has_list and not (listed.secrets or listed.text):
        # A message cannot tell an empty list from none, which means the game's own words.
        raise refusal("game.rules.words.secrets", [], "a list of at least one word")
    return message


def _names_secrets(rules: object) -> bool:
    words = rules.get("words") if isinstance(rules, Mapping) else None
    return isinstance(words, Mapping) and words.get("secrets") is not None
