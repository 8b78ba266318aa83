"""Each reader as a function of bytes, which checks whatever the reader accepts."""

import gzip
import json
from contextlib import suppress
from dataclasses import replace
from importlib import resources

from nextprobe import BadRequestError
from nextprobe.memory_file import MemoryFile
from nextprobe_server.cli.notebook_files import NotebookFile
from nextprobe_solver import Catalog, InputError, Limits
from nextprobe_solver.advice.books.files import read_verified
from nextprobe_solver.formats.game_files import read_game_file
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.formats.notebook_text import item_rows
from nextprobe_solver.formats.word_files import load_word_file

CATALOG = Catalog()
_IN_PLACE = {"length": 2, "alphabet": ["ß", "İ", "-", "=", "ab"], "feedback_kind": "in-place-only"}
GAMES = [
    CATALOG.game("mothfolio"),
    CATALOG.game("codebreaker"),
    CATALOG.game("wordle", words_optional=True),
    CATALOG.game(rules=_IN_PLACE),
    CATALOG.game(rules={"length": 2, "alphabet_size": 3, "feedback_kind": "total", "boards": 2}),
    CATALOG.game("quordle", words_optional=True),
]


def secrets_in(game):
    return "/".join([game.text((0,) * game.rules.length)] * game.rules.boards)


def read_rows(data, folder):
    """A row that is read can be written, and then reads the same."""
    text = data.decode(errors="surrogateescape")

    def read(game):
        with suppress(InputError):
            CATALOG.notebook(game, [text], secret=secrets_in(game))
        notebook = CATALOG.notebook(game, [text])
        rows = [row.text(game) for row in item_rows(game, text, str, may_be_alone=False)]
        assert replace(CATALOG.notebook(game, rows), warnings=notebook.warnings) == notebook

    _in_each_game(read)


def read_words(data, folder):
    """Each secret can be written, and then reads the same, under any spelling."""
    text = load_word_file(_saved(data, folder / "words.txt"))
    spellings = {}, {"ignore_accents": True}, {"same_symbols": ["ée", "ßi"]}
    game = CATALOG.game(rules={"words": {"text": text}, **spellings[len(data) % 3]})
    assert all(warning.isprintable() for warning in game.warnings)
    for code in map(tuple, game.rules.words.secrets.tolist()):
        try:
            assert read_code(game, game.text(code)) == code
        except InputError as error:
            raise AssertionError(text) from error


def read_game(data, folder):
    definition = read_game_file(_saved(data, folder / "game.toml"), Limits())
    for round in None, 1:
        game = definition.game(round, {}, Limits())
        assert game.action((0,) * game.rules.length).isprintable()


def read_notebook(data, folder):
    file = NotebookFile(str(_saved(data, folder / "notebook")))

    def read(game):
        rows = file.rows(game)
        assert len(CATALOG.notebook(game, rows, lenient=True).rows) == len(rows)
        file.secret(game)

    _in_each_game(read)


def read_memory(data, folder):
    for (_, length), seen in MemoryFile(_saved(data, folder / "memory.json")).read().items():
        assert all(len(word) == length for word in seen)


def read_packed_book(data, folder):
    book, replay = read_verified(_saved(data, folder / "any.book"), CATALOG)
    assert replay.wins.total() + replay.losses == book.rules.secret_count


def read_book(data, folder):
    read_packed_book(gzip.compress(data, 1), folder)


def _in_each_game(read):
    errors = []
    for game in GAMES:
        try:
            read(game)
        except InputError as error:
            errors.append(error)
    if len(errors) == len(GAMES):
        raise errors[len(str(errors[0])) % len(errors)]


def _saved(data, path):
    path.unlink(missing_ok=True)  # Some file systems flush a file that is overwritten.
    path.write_bytes(data)
    return path


def _texts(*samples):
    return [(each if isinstance(each, str) else json.dumps(each)).encode() for each in samples]


_TREE = {"format": 1, "game": "", "round": None, "width": 1, "parents": [-1, 0, 1]}
_BOOKS = _texts(
    _TREE
    | {"rules": {"length": 1, "alphabet_size": 3}, "feedbacks": [0, 0, 0], "probes": [0, 1, 2]},
    _TREE
    | {
        "rules": {"words": {"secrets": ["a", "b", "c"], "weights": [1, 2, 3]}, "max_probes": 3},
        "feedbacks": [0, 0, 0],
        "probes": [2, 1, 0],
    },
)
_ROW = {"probe": {"symbols": [0, 0, 1, 2]}, "feedback": {"inPlace": 1, "elsewhere": 2}}
_MARKED = {"word": "trade", "feedback": {"marks": [1, 2, 3, "MARK_ABSENT", 3]}}
_SEEN = {"game": "wordle", "length": 5, "rejected_words": ["prose"], "known_words": ["trade"]}
_GAME_FILES = sorted((resources.files("nextprobe_seeds") / "games").iterdir(), key=str)

READERS = {
    read_rows: _texts(
        "0012=1,2",
        "red, green, blue, blue = 1 black 2 white",
        "trade=🟩🟨⬛⬛🟩",
        "ab ==1",
        "1. RGBY -> BBW",
        "0012 1,1,2",
        "ß ß 1/2",
        "⬛🟨⬛⬛🟩 ||CRANE||",
        "trade " + ":green_square::black_large_square:" * 2 + ":question:",
        {"guess": "crane", "feedback": "BYBBG"},
        ["0012", [1, "?"]],
        {"probe": {"text": "trade"}, "feedback": {"marks": [1, 2, 3, "MARK_ABSENT", 3]}},
        {"guess": "01", "feedback": ["1", {"total": 2, "won": False}]},
        "01 2,not-won/1",
        "0012 - two digits are right, but only one of them is in the right place",
        "TRADE -> T(x) R(✓) A(-) D(x) E(x)",
        "Word: T R A D E\nFeedback: X X Y Y G",
        "0012 Fermi Pico",
        [{"letter": x, "status": "absent", "position": n} for n, x in enumerate("trade")],
    ),
    read_words: _texts(
        "# a note\nabout\nétage\nStraß\n",
        'A title\nword;weight\nabout;1,5\n"above";1.000,25\n',
        "about 2\nabove 1e3\nactor 3\ntotal 1005\n",
        "house 800\ndon't 750\n\" 9\nnew york 3\nmouse 90\n",
        ["about", "above"],
        {"about": 2, "âmago": 0.5, "amago": 1, "cat": 3, "above": 0},
        "// words\nexport const WORDS: string[] = ['kad\u0131n', /* or */ \"kabin\", `a`];\n",
        '"""A list."""\nWORDS = (\n    "about",  # first\n    "\\xe9tage",\n)\n',
    ),
    read_game: [
        *(file.read_bytes() for file in _GAME_FILES),
        b'format = 1\naction = "$json_word"\n[rules.words]\nsecrets = ["ab"]\nweights = [1.5]\n',
    ],
    read_notebook: _texts(
        "A title\n1. 0012=1,2 # close\n2. 3345 -> 0 1\n",
        'turn,probe,black,white\n1,"RRGB",1,2\n2,YOPP,0,1.0\n',
        "Wordle 900 4/6\n\n⬛🟨⬛⬛🟩 ||CRANE||\n",
        '---\n{"guess": "RRGB", "black": 1, "white": 2}\n{"guess": "YOPP", "feedback": "W"}\n',
        "| guess | result |\n|---|---|\n| trade | GYBBG |\n",
        {"notebook": {"game": {"name": "mothfolio", "round": 5}, "rows": [_ROW]}, "secret": "0123"},
        {"rules": {"length": 5, "words": {"secrets": ["trade"]}}, "rows": [_MARKED]},
        {"game": "wordle", "known_words": ["trade"], "rows": ["trade=GYBBG"]},
        [["0012", 1, 2], ["3345", [0, 1]]],
        'probe,black,white,note\n0012,1,1,"first try\nsecond line"\n3345,0,1,\n',
        "You submitted [trade].\nFeedback:\nT R A D E\nX X Y Y G\nYou have 5 guesses left.",
        "Daily Quordle 12\n"
        + "⬜🟨⬜⬜⬜ 🟩⬜⬜⬜⬜\n⬜⬜⬜⬜⬜ ⬜⬜⬜⬜🟩\n\n" * 2
        + ">!trade, moist!<",
    ),
    read_memory: _texts({"format": 1, "games": [_SEEN]}),
    read_book: _BOOKS,
    read_packed_book: [gzip.compress(book, mtime=0) for book in _BOOKS],
}
"""With samples that each accepts."""


def error_of(reader):
    return BadRequestError if reader is read_memory else InputError
