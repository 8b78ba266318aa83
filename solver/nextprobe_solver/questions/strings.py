"""Finds the strings that may be the secret, where no word of a guessed dictionary fits."""

from functools import partial

import numpy as np

from nextprobe_solver.base.codes import Codes, are_among, in_order, pack_codes
from nextprobe_solver.model.clues import fitting
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.questions.context import Context
from nextprobe_solver.questions.wording import joined
from nextprobe_solver.words.strings import KnownLetters, LetterModel

_NAMED_STRINGS = 5


def likeliest_strings(context: Context, notebook: Notebook) -> CandidatePool:
    """Give the strings that fit the rows and look most like words, weighted by how much."""
    compute = partial(_find, context, notebook)
    return context.cache.get(notebook, "strings", context.stop, compute, lambda _: 10_000)


def strings_message(context: Context, notebook: Notebook) -> str:
    """Say which letters are known, and name the likeliest strings."""
    sentences = ["No word of the lexicon fits every row, though some string of letters does."]
    if letters := _known_letters(notebook):
        sentences.append(f"The secret {letters}.")
    pool = likeliest_strings(context, notebook)
    if len(pool) and pool.weights is not None:
        order = np.argsort(-pool.weights, kind="stable")[:_NAMED_STRINGS]
        texts = joined((notebook.game.text(pool.code(index)) for index in order), "and")
        verb = "string is" if len(order) == 1 else "strings are"
        sentences.append(f"The likeliest {verb} {texts}.")
    return " ".join(sentences)


def _find(context: Context, notebook: Notebook) -> CandidatePool:
    rules = notebook.rules
    model = LetterModel(rules)
    if notebook.possible_secrets:
        strings = pack_codes(notebook.possible_secrets.codes)
    else:
        strings = model.wordlike_strings(KnownLetters.of(notebook.clues, rules), context.stop)
    strings = _usable(notebook, strings[fitting(notebook.clues, strings)])
    if not len(strings):
        # The rows name too few letters to guide the beam, as they do under counts or lies.
        found = context.engine(rules.without_words).candidates(notebook.clues)
        strings = _usable(notebook, found.codes)
    best = np.argsort(-model.likelihoods(strings), kind="stable")[: context.params.max_strings]
    kept = in_order(strings[best])
    return CandidatePool(kept, model.likelihoods(kept), are_candidates=False)


def _usable(notebook: Notebook, strings: Codes) -> Codes:
    """Keep the strings that the rules allow as secret and probe, and the game has not refused."""
    rules = notebook.rules.without_words
    is_usable = rules.secret_space.allows(strings) & rules.probe_space.allows(strings)
    if notebook.rejected is not None:
        is_usable &= ~are_among(notebook.rejected, strings)
    return strings[is_usable]


def _known_letters(notebook: Notebook) -> str:
    """Say what the rows show outright, in words that follow "The secret"."""
    alphabet = notebook.rules.alphabet
    known = KnownLetters.of(notebook.clues, notebook.rules)
    placed = [int(own.argmax()) if own.sum() == 1 else None for own in known.allowed]
    phrases = []
    if any(letter is not None for letter in placed):
        pattern = "".join("_" if letter is None else alphabet[letter] for letter in placed)
        phrases.append(f"reads {pattern}")
    unplaced = [
        alphabet[letter] if missing == 1 else f"{missing} of {alphabet[letter]}"
        for letter, copies in enumerate(known.copies.tolist())
        if (missing := copies - placed.count(letter)) > 0
    ]
    if unplaced:
        phrases.append(f"holds {joined(unplaced, 'and')}{' elsewhere' if phrases else ''}")
    absent = [alphabet[letter] for letter in np.flatnonzero(~known.allowed.any(axis=0))]
    if absent and None in placed:
        phrases.append(f"has no {joined(absent, 'or')}")
    return "; it ".join(phrases)
