"""Puts the word files that options name into a game's message, and names a file in its errors."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy

from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli import output
from nextprobe_server.conversion import to_game
from nextprobe_solver import Catalog, Game, InputError
from nextprobe_solver.base.errors import within
from nextprobe_solver.base.spelling import Spelling
from nextprobe_solver.formats.word_files import WordFile, load_word_file, read_word_file


def set_secrets(message: pb.Game, path: str, catalog: Catalog) -> None:
    """The file goes as text, so that the response holds its warnings."""
    words = message.rules.words
    del words.secrets[:], words.weights[:]
    words.text = load_word_file(path)
    with _checking(path):
        to_game(catalog, message)


def set_extra_probes(
    message: pb.Game, path: str, catalog: Catalog, remote_rules: Callable[[], pb.Rules]
) -> None:
    """`remote_rules` gives the rules of a game that the catalog cannot build."""
    try:
        game = to_game(catalog, message, words_optional=True)
        length = game.rules.length
        spelling = game.spelling
        alphabet: Sequence[str] = game.rules.alphabet
    except InputError:
        rules = remote_rules()
        length = rules.length
        spelling = Spelling(ignore_accents=rules.ignore_accents)
        alphabet = rules.alphabet
    file = _read(path, length or None, spelling, alphabet)
    probes = message.rules.words.extra_probes
    probes[:] = file.secrets + file.probes
    with _checking(path), file.naming_lines(extra_probes=probes):
        to_game(catalog, message)


def with_dictionary(message: pb.Game, told: Game, path: str, catalog: Catalog) -> Game:
    """Give the game that `told` guesses, with the file's words as its own and no weights."""
    file = _read(path, told.rules.length, told.spelling, told.rules.alphabet)
    if not file.secrets:
        raise InputError(f"{path}: every word has the weight 0, so none can be the secret")
    whole = deepcopy(message)
    whole.rules.alphabet[:] = told.rules.alphabet
    whole.rules.words.secrets.extend(file.secrets)
    whole.rules.words.extra_probes.extend(file.probes)
    with _naming(path), file.naming_lines(secrets=file.secrets):
        return to_game(catalog, whole)


def _read(path: str, length: int | None, spelling: Spelling, alphabet: Sequence[str]) -> WordFile:
    text = load_word_file(path)
    with _naming(path), within("text"):
        file = read_word_file(text, length, spelling, alphabet=alphabet)
    output.warnings(f"{path}: {warning}" for warning in file.warnings)
    return file


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if error.field.endswith("text"):
            raise InputError(f"{path}: {error.problem}") from None
        raise


@contextmanager
def _checking(path: str) -> Iterator[None]:
    """Raise only the file's faults. Others are for the backend, which may have more games."""
    with _naming(path):
        try:
            yield
        except InputError as error:
            if error.field.endswith("text"):
                raise
