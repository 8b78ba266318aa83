"""Seeded games that the exact player can search, under any mix of all the rules."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nextprobe_solver import InputError, Notebook
from support.boards import Board, Boards
from support.knowledge import random_game
from support.random_constraints import holds, random_constraint
from support.varied_games import with_marks


class TinyGame(NamedTuple):
    known: Boards
    notebook: Notebook
    """It is that of `known`, but its word list may be a guessed dictionary."""


def tiny_game(rng, plain_share=0.25, guessed_share=0.15):
    """Draw a game that goes on. All but that share have lies or several boards."""
    is_plain = rng.random() < plain_share
    lies = "" if is_plain else rng.choice(["", "marks", "marks", "rows", "rows"])
    count = 1 if is_plain else rng.choice([1, 1, 2] if lies else [2, 2, 3])
    is_guessed = rng.random() < guessed_share
    while True:
        try:
            known = _played(rng, Board(_fields(rng, lies, count, is_guessed)), count)
        except InputError:
            continue
        if known:
            return TinyGame(known, _guessed(rng, known) if is_guessed else known.notebook)


def _fields(rng, lies, count, is_guessed):
    fields = random_game(rng, lies=rng.choice([1, 1, 2]) if lies == "rows" else 0).fields
    if is_guessed and "words" not in fields:
        return _fields(rng, lies, count, is_guessed)
    if is_guessed:
        fields["words"]["weights"] = rng.choices(
            [1, 1, 0.5, 0.25], k=len(fields["words"]["secrets"])
        )
    if lies == "marks":
        fields = with_marks(rng, fields)
        fields["lies"] = {"marks_per_row": min(rng.choice([1, 1, 2]), fields["length"])}
    if lies == "marks" or count > 1:
        fields["probe_rule"] = "any"
        if "scoring" in fields:
            fields["scoring"]["loss_points_per_in_place"] = 0
    return fields


def _played(rng, board, count):
    """Play random rows until few candidates are left, or give None if that fails."""
    if not board.secrets or len(board.probes) > 16:
        return None
    secrets = rng.choices(board.secrets, k=count)
    text = random_constraint(rng, len(secrets[0]), board.alphabet)
    if rng.random() < 0.2 and all(holds(text, board.alphabet, each) for each in secrets):
        board = Board(board.fields, [], [text])
    known = Boards([board.perhaps_listing(secrets, 0.2)] * count)
    doubt = rng.choice([0, 0, 0.3])
    most = 6 if "lies" in board.fields else 12
    while known.open and known.probes:
        size = math.prod(len(each.candidates()) for each in known.open)
        if size <= most and rng.random() < 0.85:
            if size == 1 and rng.random() < 0.8:
                return None
            left = rng.choice([0, 0, 1, 1, 2, 3, 4])
            fields = board.fields | {"max_probes": left and len(known.played) + left}
            return Boards([each.with_fields(fields) for each in known.boards])
        known = known.after(rng, secrets, rng.choice(known.probes), doubt)
    return None


def _guessed(rng, known):
    """Make the game's word list a guessed dictionary, in which some words may be refused."""
    notebook = known.notebook
    words = notebook.rules.words
    given = known.first.fields["words"]
    by_word = dict(zip(given["secrets"], given["weights"], strict=True))
    weights, acceptance = (
        np.array([by_word.get("".join(map(str, code)), 0) for code in codes.tolist()], float)
        for codes in (words.secrets, words.probes)
    )
    acceptance = np.maximum(acceptance, rng.choices([1, 1, 1, 0.95], k=len(acceptance)))
    words = replace(words, weights=weights, acceptance=acceptance, digest=f"{words.digest} guessed")
    return _with_words(notebook, words)


def with_candidates_unlisted(game):
    """Take the candidates out of a guessed dictionary, as if the lexicon lacked the secret."""
    words = game.notebook.rules.words
    lacking = {code for board in game.known.open for code in board.candidates()}
    secrets, probes = (
        np.array([tuple(code) not in lacking for code in codes.tolist()])
        for codes in (words.secrets, words.probes)
    )
    fewer = replace(
        words,
        secrets=words.secrets[secrets],
        weights=words.weights[secrets],
        probes=words.probes[probes],
        acceptance=words.acceptance[probes],
        digest=f"{words.digest} without {sorted(lacking)}",
    )
    return game._replace(notebook=_with_words(game.notebook, fewer)) if secrets.any() else game


def _with_words(notebook, words):
    game = replace(notebook.game, rules=replace(notebook.rules, words=words))
    boards = tuple(_with_words(board, words) for board in notebook.boards)
    return replace(notebook, game=game, boards=boards)
