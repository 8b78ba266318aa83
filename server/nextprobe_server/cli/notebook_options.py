"""Reads the notebook that a command line gives, from its rows, its options and any file."""

import re
from argparse import Namespace
from contextlib import suppress
from typing import Any

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import game_options, output
from nextprobe_server.cli.backend import Backend
from nextprobe_server.cli.game_options import local_game, requested_game
from nextprobe_solver import Catalog, Game, InputError, Limits
from nextprobe_solver.base.errors import show
from nextprobe_solver.base.spelling import slug
from nextprobe_solver.formats.row_values import read_row
from nextprobe_solver.formats.rows import as_warnings, given_rows


def read_notebook(
    arguments: Namespace, backend: Backend, *, derives_feedback: bool = False
) -> dict[str, Any]:
    """Return the notebook, and any secret, as keyword arguments for a function of `requests`.

    The typed rows stay as they are, for the service to read. With `derives_feedback` and a secret,
    a row of the file may be a probe alone.
    """
    name = arguments.game
    rows = arguments.rows
    if name and _is_row(name, arguments, backend):
        rows = [name, *rows]
        name = None
    rejected = arguments.rejected
    saved_rows = []
    known = arguments.known
    secret = vars(arguments).get("secret")
    constraints = arguments.where
    possible = arguments.possible
    if arguments.notebook is None:
        game = requested_game(arguments, backend, name, arguments.round)
    else:
        from nextprobe_server.cli.notebook_files import NotebookFile

        file = NotebookFile(arguments.notebook)
        if name and file.game and slug(name) != slug(file.game):
            problem = f"the file's game is {show(file.game)}, not {show(name)}"
            raise InputError(problem, "--notebook")
        round = arguments.round or file.round
        game = requested_game(arguments, backend, name or file.game, round, file.rules)
        notation = local_game(game, Catalog(arguments.games), backend)
        if "secret" in arguments and secret is None:
            secret = file.secret(notation)
        saved_rows = file.rows(notation, may_be_alone=derives_feedback and secret is not None)
        rejected = file.rejected_words + rejected
        known = file.known_words + known
        constraints = file.constraints + constraints
        possible = file.possible_secrets + possible
    if arguments.possible_secrets is not None:
        from nextprobe_server.cli.notebook_files import read_code_file

        if arguments.possible_secrets == arguments.notebook == "-":
            raise InputError("--notebook reads standard input already", "--possible-secrets")
        notation = local_game(game, Catalog(arguments.games), backend)
        possible = read_code_file(arguments.possible_secrets, notation) + possible
    for row in arguments.rows:
        if row.isalnum() and not (derives_feedback and secret):
            alone = "; a probe alone needs --secret" if derives_feedback else ""
            raise InputError(
                f"{show(row)} is not a row; write each as PROBE=FEEDBACK, "
                f"and quote one that has spaces, as in 'R G B Y=1 1'{alone}"
            )
    if any("\n" in row for row in rows):  # A command shows and edits one row for each text.
        notation = local_game(game, Catalog(arguments.games), backend)
        rows = _one_row_each(notation, rows, derives_feedback and secret is not None)
    rows = saved_rows + rows
    notebook = {"game": game, "rows": rows, "rejected_words": rejected, "known_words": known}
    notebook["constraints"] = constraints
    notebook["possible_secrets"] = possible or None
    return notebook if secret is None else notebook | {"secret": secret}


def _one_row_each(game: Game, texts: list[str], may_be_alone: bool) -> list[str]:
    notes = list[str]()
    rows = given_rows(game, texts, Limits(), notes, may_be_alone)
    output.warnings(as_warnings(notes))
    return [row.text(game) for row in rows]


def split_rows(
    arguments: Namespace, backend: Backend, game: pb.Game, texts: list[str]
) -> list[tuple[str, str]]:
    """Give the probe and the feedback of rows that the service has accepted, to show or edit them.

    A server does not tell its games' actions, so a row that holds one is split at its last `=`, or
    else stays whole, with "" for its feedback.
    """
    notation = local_game(game, Catalog(arguments.games), backend)
    pairs = []
    for text in texts:
        probe, equals, feedback = text.rpartition("=")
        pair = (probe.strip(), feedback.strip()) if equals else (text.strip(), "")
        try:
            read_row(notation, pair)
        except InputError:
            with suppress(InputError):
                row = read_row(notation, text)
                pair = notation.text(row.probe), row.feedback_text
        pairs.append(pair)
    return pairs


def _is_row(word: str, arguments: Namespace, backend: Backend) -> bool:
    """Say whether the first word is a row, which it may be where options or a file give a game."""
    if "=" in word:
        return True
    has_own_rules = arguments.length or arguments.word_file
    is_like_row = re.search(r"[^\w-]", word) or (has_own_rules and vars(arguments).get("secret"))
    may_be_row = is_like_row and (has_own_rules or arguments.notebook)
    return bool(may_be_row) and not game_options.find_game(word, backend)
