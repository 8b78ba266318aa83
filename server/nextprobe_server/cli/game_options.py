"""Declares and reads the options that give a game and its notebook."""

import re
import unicodedata
from argparse import ArgumentTypeError, BooleanOptionalAction, Namespace
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from nextprobe import GameNotFoundError, Memory, requests
from nextprobe.remembering import Remembering
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import output, word_options
from nextprobe_server.cli.backend import Backend
from nextprobe_server.cli.options import choice, group, number, option, together
from nextprobe_server.cli.overrides import overridden
from nextprobe_server.conversion import to_game
from nextprobe_server.errors import refusing_bad_input
from nextprobe_server.responses import to_message
from nextprobe_solver import Catalog, FeedbackKind, Game, InputError, Limits, ProbeRule, Scoring
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import show, within
from nextprobe_solver.base.limits import CEILINGS
from nextprobe_solver.base.spelling import slug
from nextprobe_solver.base.values import INT32_MAX
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.formats.rules import MAX_BOARDS, MAX_POINTS, MAX_PROBES
from nextprobe_solver.model.notebook import probe_objection


def _word_list(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _code_list(text: str) -> list[str]:
    """Split at commas or, so that a code may hold commas of its own, at any semicolons."""
    codes = [code for code in text.split(";" if ";" in text else ",") if code.strip()]
    if not codes:
        raise ArgumentTypeError(f"{show(text)} names no code")
    return codes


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
    return dict(zip(names, map(number(0, MAX_POINTS), points), strict=False))


def _term(text: str) -> dict[str, str]:
    name, _, when = text.partition(":")
    return {"name": name, "when": when}


_TERMS: dict[str, Any] = {"type": _term, "action": "append"}
_TEXTS: dict[str, Any] = {"metavar": "CONSTRAINT", "action": "append"}
# An option that has the name of a field of `Rules` sets that field.
_RULES = group(
    "rules, which override those of a named game",
    option("--round", "N", "the round, such as Mothfolio's signal", type=number(1, INT32_MAX)),
    option("--words", "FILE", "the secrets, with or without weights", dest="word_file"),
    option("--extra-probes", "FILE", "words that may be played besides the secrets"),
    option("--length", "N", "the positions in a code", type=number(1, Limits.max_length)),
    option(
        "--alphabet-size", "N", "the number of symbols", type=number(1, Limits.max_alphabet_size)
    ),
    option("--alphabet", "NAMES", "RGBY, or red,green,blue,yellow", type=_alphabet),
    option("--ignore-accents", None, "É counts as E", action=BooleanOptionalAction),
    option(
        "--same-symbols",
        "GROUP[,GROUP...]",
        "letters that count as one, such as OØ",
        type=_word_list,
        action="extend",
    ),
    choice("--feedback-kind", FeedbackKind, "what the game answers"),
    option(
        "--custom-mark",
        "NAME[:WHEN]",
        "a position gets the first that fits, such as 'U: secret > probe'",
        **_TERMS,
    ),
    option(
        "--custom-count",
        "NAME:WHEN",
        "it counts the positions that fit, such as 'high: probe > secret'",
        **_TERMS,
    ),
    option("--distinct-secret-symbols", None, "no symbol twice", action=BooleanOptionalAction),
    option("--distinct-probe-symbols", None, "no symbol twice", action=BooleanOptionalAction),
    choice("--probe-rule", ProbeRule, "how the rows restrict a probe"),
    option("--max-probes", "N", "the limit on probes; 0 for none", type=number(0, MAX_PROBES)),
    option(
        "--scoring",
        "LAST,SPARE[,LOSS]",
        "points for a last-probe win, per spare probe, and per symbol in place in a loss",
        type=_scoring,
    ),
    option(
        "--secret-constraint", help="every secret meets it", dest="secret_constraints", **_TEXTS
    ),
    option(
        "--probe-constraint", help="every probe must meet it", dest="probe_constraints", **_TEXTS
    ),
    option(
        "--max-wrong-rows",
        "N",
        "so many rows may have false feedback",
        type=number(0, CEILINGS["max_rows"]),
    ),
    option(
        "--false-marks",
        "N",
        "just so many marks are false in each row that does not win",
        type=number(0, CEILINGS["max_length"]),
    ),
    option("--boards", "N", "the number of secrets, played at once", type=number(1, MAX_BOARDS)),
)
_WORDS: dict[str, Any] = {"metavar": "WORD[,WORD...]", "type": _word_list, "action": "extend"}
GAME = together(
    option("game", "GAME", "a name from nextprobe games; or none, and rules", nargs="?"), _RULES
)
DEFAULT_GAME = together(option("--game", "GAME", "the game of a record that names none"), _RULES)
NOTEBOOK = together(
    GAME,
    option("rows", "PROBE=FEEDBACK", "the rows, oldest first", nargs="*", default=[]),
    option(
        "--where", help="what else is known of the secret, such as 'p1 != 0'", default=[], **_TEXTS
    ),
    option(
        "--possible",
        "CODE[,CODE...]",
        "the secret is one of these",
        default=[],
        type=_code_list,
        action="extend",
    ),
    option("--possible-secrets", "FILE", "or one of these, a line each; - for standard input"),
    option("--notebook", "FILE", "earlier rows, as text or JSON; - for standard input"),
    group(
        "what is known of a word game's dictionary",
        option("--rejected", help="the game refused these", default=[], **_WORDS),
        option("--known", help="it knows these", default=[], **_WORDS),
    ),
)
BOARD = option("--board", "N", "which board of several, from 1", type=number(1, MAX_BOARDS))
MEMORY = option("--memory", "FILE", "keep rejected, known and played words from game to game")


def read_game(arguments: Namespace, backend: Backend) -> pb.Game:
    return requested_game(arguments, backend, arguments.game, arguments.round)


def find_game(name: str | None, backend: Backend) -> pb.GameInfo | None:
    games = backend.list_games(pb.ListGamesRequest()).games
    return next((game for game in games if game.name == slug(name or "")), None)


def board_count(game: pb.Game, backend: Backend) -> int:
    info = None if game.rules.boards or not game.name else find_game(game.name, backend)
    return game.rules.boards or (info and info.rules.boards) or 1


def plays_first_row(game: pb.Game, backend: Backend) -> bool:
    info = find_game(game.name, backend) if game.name else None
    return bool(info and info.random_first_probe)


def open_memory(arguments: Namespace, backend: Backend, game: pb.Game) -> Remembering:
    if arguments.memory is None:
        return Remembering(backend, None)
    remembering = Remembering(backend, Memory(arguments.memory))
    if not remembering.guessed_length(game):
        output.warnings(["--memory is used only in a game whose dictionary is guessed."])
    return remembering


def resolve(message: pb.Game, catalog: Catalog) -> Game:
    """Look up a game's full rules, for a command that needs them in this process."""
    with refusing_bad_input(), within("game"):
        return to_game(catalog, message)


def refereed_game(message: pb.Game, catalog: Catalog, backend: Backend) -> Game:
    """Look up a game that is played here on the backend's advice, which must be for that game."""
    game = resolve(message, catalog)
    info = find_game(message.name, backend)
    if info and info.digest and info.digest != game.digest:
        raise InputError(
            f"the server's {info.name} is not the game of that name here, so its advice would be "
            "for other rules; give --games the server's own files, or leave out --server"
        )
    return game


def full_rules(message: pb.Game, catalog: Catalog, backend: Backend) -> pb.Rules:
    """Give a game's rules, even if only the server has it. `words` is set in a word game."""
    try:
        game = resolve(message, catalog)
    except GameNotFoundError:
        if not (info := find_game(message.name, backend)):
            raise
        rules = overridden(info.rules, message.rules)
        has_words = info.guesses_dictionary
    else:
        rules = to_message(pb.Rules, game, game.rules)
        has_words = game.rules.words is not None
    if has_words:
        rules.words.SetInParent()
    return rules


def read_opening(game: Game, text: str | None) -> Code | None:
    if text is None:
        return None
    with within("--opening"):
        probe = read_code(game, text)
        if objection := probe_objection(game, (), probe):
            raise InputError(objection)
    return probe


def requested_game(
    arguments: Namespace,
    backend: Backend,
    name: str | None,
    round: int | None,
    saved: pb.Rules | None = None,
) -> pb.Game:
    """Describe a game by its options, which override the rules `saved` in a notebook file."""
    given = {field: vars(arguments).get(field) for field in pb.Rules.DESCRIPTOR.fields_by_name}
    rules = {field: value for field, value in given.items() if value is not None}
    lies = {"max_wrong_rows": arguments.max_wrong_rows, "marks_per_row": arguments.false_marks}
    if lies := {field: value for field, value in lies.items() if value is not None}:
        rules["lies"] = lies
    custom = {"marks": arguments.custom_mark, "counts": arguments.custom_count}
    if custom := {field: terms for field, terms in custom.items() if terms}:
        rules["custom_feedback"] = custom
    message = requests.game(name, round=round, rules=rules)
    if saved is not None:
        message.rules.CopyFrom(overridden(saved, message.rules))
    if arguments.extra_probes is not None:
        del message.rules.words.extra_probes[:]
    if arguments.word_file is None and arguments.extra_probes is None:
        return message

    def remote_rules() -> pb.Rules:
        info = None if round else find_game(name, backend)
        return overridden(info.rules, message.rules) if info else message.rules

    catalog = Catalog(arguments.games)
    if arguments.word_file is not None:
        word_options.set_secrets(message, arguments.word_file, catalog)
    if arguments.extra_probes is not None:
        word_options.set_extra_probes(message, arguments.extra_probes, catalog, remote_rules)
    return message


def local_game(message: pb.Game, catalog: Catalog, backend: Backend) -> Game:
    """Find the game in whose notation a file is written, even if only the server has it."""
    with suppress(GameNotFoundError):
        return resolve(message, catalog)
    reading = backend.read_notebook(pb.ReadNotebookRequest(notebook=pb.Notebook(game=message)))
    # Constraints are no part of a notation, and may use the aliases, which rules cannot carry.
    del reading.rules.secret_constraints[:]
    del reading.rules.probe_constraints[:]
    aliases = tuple(
        (alias, symbol) for symbol, names in enumerate(reading.symbols) for alias in names.aliases
    )
    return replace(resolve(pb.Game(rules=reading.rules), catalog), aliases=aliases)
