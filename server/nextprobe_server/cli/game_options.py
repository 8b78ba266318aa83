"""The game, and its rows, as a command line gives them."""

import re
import unicodedata
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from dataclasses import fields
from typing import Any

from grpc import StatusCode

from nextprobe import Memory, NextprobeError, requests
from nextprobe.remembering import Remembering
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import output
from nextprobe_server.cli.backend import Backend
from nextprobe_server.cli.notebook_files import NotebookFile, Saved
from nextprobe_server.cli.options import add_choice, number_between
from nextprobe_server.conversion import to_game
from nextprobe_server.errors import refusing_bad_input
from nextprobe_solver import Catalog, FeedbackKind, Game, InputError, Limits, ProbeRule, Scoring
from nextprobe_solver.game.errors import show, within
from nextprobe_solver.game.legality import probe_objection
from nextprobe_solver.game.notation import read_code
from nextprobe_solver.game.rule_fields import MAX_POINTS, MAX_PROBES
from nextprobe_solver.game.rules import Code
from nextprobe_solver.game.spelling import slug
from nextprobe_solver.game.values import INT32_MAX
from nextprobe_solver.game.word_files import read_word_file


def add_game(parser: ArgumentParser) -> None:
    """An option that sets a rule has the name of its field in `Rules`."""
    parser.add_argument(
        "game", nargs="?", metavar="GAME", help="a name from nextprobe games; or none, and rules"
    )
    group = parser.add_argument_group("rules, which override those of a named game")
    add = group.add_argument
    rounds, probes = number_between(1, INT32_MAX), number_between(0, MAX_PROBES)
    lengths = number_between(1, Limits.max_length)
    sizes = number_between(1, Limits.max_alphabet_size)
    add("--round", type=rounds, metavar="N", help="the round, such as Mothfolio's signal")
    add("--words", dest="word_file", metavar="FILE", help="the secrets, with or without weights")
    add("--extra-probes", metavar="FILE", help="words that may be played besides the secrets")
    add("--length", type=lengths, metavar="N", help="the positions in a code")
    add("--alphabet-size", type=sizes, metavar="N", help="the number of symbols")
    add("--alphabet", type=_alphabet, metavar="NAMES", help="RGBY, or red,green,blue,yellow")
    add_choice(group, "--feedback-kind", FeedbackKind, "what the game answers")
    for code in "secret", "probe":
        text = f"a {code} has no symbol twice"
        add(f"--distinct-{code}-symbols", action=BooleanOptionalAction, help=text)
    add_choice(group, "--probe-rule", ProbeRule, "how the rows restrict a probe")
    add("--max-probes", type=probes, metavar="N", help="the limit on probes; 0 for none")
    add(
        "--scoring",
        type=_scoring,
        metavar="LAST,SPARE[,LOSS]",
        help="points for a last-probe win, per spare probe, and per symbol in place in a loss",
    )


def add_notebook(parser: ArgumentParser, *, with_memory: bool = True) -> None:
    add_game(parser)
    parser.add_argument(
        "rows", nargs="*", default=[], metavar="PROBE=FEEDBACK", help="the rows, oldest first"
    )
    parser.add_argument(
        "--notebook", metavar="FILE", help="earlier rows, as text or JSON; - for standard input"
    )
    add = parser.add_argument_group("what is known of a word game's dictionary").add_argument
    for flag, text in ("--rejected", "the game refused these"), ("--known", "it knows these"):
        add(flag, type=_word_list, action="extend", metavar="WORD[,WORD...]", help=text)
    if with_memory:
        add("--memory", metavar="FILE", help="keep both, and the probes played, from game to game")


def read_game(arguments: Namespace, backend: Backend) -> pb.Game:
    return _game(arguments.game, Saved(), arguments, backend)


def read_notebook(arguments: Namespace, backend: Backend) -> dict[str, Any]:
    """As the arguments of a function in `requests`."""
    name, rows = arguments.game, arguments.rows
    if name and "=" in name:
        name, rows = None, [name, *rows]
    for row in rows:
        if "=" not in row:
            raise InputError(
                f"{show(row)} is not a row; write each as PROBE=FEEDBACK, "
                "and quote one that has spaces, as in 'R G B Y=1 1'"
            )
    file = None if arguments.notebook is None else NotebookFile(arguments.notebook)
    saved = file.saved if file else Saved()
    game = _game(name, saved, arguments, backend)
    notebook = {
        "game": game,
        "rows": rows,
        "rejected_words": [*saved.rejected_words, *(arguments.rejected or ())],
        "known_words": [*saved.known_words, *(arguments.known or ())],
    }
    secret = vars(arguments).get("secret")
    if file:
        notation = _notation(game, arguments, backend)
        notebook["rows"] = [*file.rows(notation), *rows]
        if "secret" in arguments and secret is None:
            secret = file.secret(notation)
    return notebook if secret is None else notebook | {"secret": secret}


def listed(name: str | None, backend: Backend) -> pb.GameInfo | None:
    games = backend.list_games(pb.ListGamesRequest()).games
    return next((game for game in games if game.name == slug(name or "")), None)


def open_memory(arguments: Namespace, backend: Backend, game: pb.Game) -> Remembering:
    if arguments.memory is None:
        return Remembering(backend, None)
    remembering = Remembering(backend, Memory(arguments.memory))
    if not remembering.guessed_length(game):
        output.warnings(["--memory is used only in a game whose dictionary is guessed."])
    return remembering


def resolve(message: pb.Game, catalog: Catalog) -> Game:
    """The game's rules, for a command that needs them in this process."""
    with refusing_bad_input(), within("game"):
        return to_game(catalog, message)


def read_opening(game: Game, text: str | None) -> Code | None:
    if text is None:
        return None
    with within("--opening"):
        probe = read_code(game, text)
        if objection := probe_objection(game, (), probe):
            raise InputError(objection)
    return probe


def _game(name: str | None, saved: Saved, arguments: Namespace, backend: Backend) -> pb.Game:
    """The command line's options override what a notebook file says."""
    if name and saved.name and slug(name) != slug(saved.name):
        raise InputError(f"the file's game is {show(saved.name)}, not {show(name)}", "--notebook")
    name, round = name or saved.name, arguments.round or saved.round
    given = {field: vars(arguments).get(field) for field in pb.Rules.DESCRIPTOR.fields_by_name}
    rules = saved.rules | {field: value for field, value in given.items() if value is not None}
    if arguments.word_file is not None or arguments.extra_probes is not None:
        # Knowing the length, the reader of a file can name the line of a word that lacks it.
        info = None if round else listed(name, backend)
        length = rules.get("length") or (info and info.rules.length)
        rules["words"] = _words(rules.get("words", {}), length, arguments)
    return requests.game(name, round=round, rules=rules)


def _words(saved: dict[str, Any], length: int | None, arguments: Namespace) -> dict[str, Any]:
    words = dict(saved)
    if arguments.word_file is not None:
        words |= {"weights": None} | read_word_file(arguments.word_file, length)
        length = len(words["secrets"][0])
    if arguments.extra_probes is not None:
        words["extra_probes"] = read_word_file(arguments.extra_probes, length)["secrets"]
    return words


def _notation(message: pb.Game, arguments: Namespace, backend: Backend) -> Game:
    """The game, to read a file's rows by. A server's own is known only by its listed rules."""
    catalog = Catalog(arguments.games)
    try:
        return resolve(message, catalog)
    except NextprobeError as error:
        if error.code is not StatusCode.NOT_FOUND or not (info := listed(message.name, backend)):
            raise
    for field, _ in message.rules.ListFields():
        info.rules.ClearField(field.name)  # type: ignore[arg-type]
    info.rules.MergeFrom(message.rules)
    return resolve(pb.Game(rules=info.rules), catalog)


def _word_list(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _alphabet(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    if not names:
        raise ArgumentTypeError(f"{show(text)} names no symbol")
    return names if len(names) > 1 else list(unicodedata.normalize("NFC", names[0]))


def _scoring(text: str) -> dict[str, int]:
    points = re.split(r"[,/]", text)
    if len(points) not in (2, 3):
        raise ArgumentTypeError(f"{show(text)} is not LAST,SPARE or LAST,SPARE,LOSS, as in 100,10")
    names = (field.name for field in fields(Scoring))
    return dict(zip(names, map(number_between(0, MAX_POINTS), points), strict=False))
