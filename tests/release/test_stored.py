"""What users stored with release 0.1.0 opens whole.

That release, or the first commit with their format, wrote the books, the journals, the vectors and
the memories. Its docs show fruit-stand.toml and documented-memory.json, and describe each key of
the other game files. Never rewrite any of them. browser/test_stored.py opens what is in `page`.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from nextprobe import Memory
from nextprobe_solver import (
    Catalog,
    Effort,
    FeedbackKind,
    InputError,
    Lies,
    Order,
    ProbeRule,
    Rules,
    Scoring,
    Solver,
    compute_feedback,
)
from release.commands import run_all

STORED = Path(__file__).with_name("stored")
GAMES, BOOKS = STORED / "games", STORED / "books"

# Each has its opening, its secrets, their probes in all, the games lost and the latest win.
REPLAYS = {
    "plain.book": ("0001", 2401, 11590, 0, 7),
    "scored.book": ("amber jade opal", 24, 80, 1, 4),
    "weighted.book": ("FLIM", 8, 20, 0, 4),
    "vault.book": ("123", 50, 154, 0, 4),
    "jots.book": ("ABC", 24, 120, 0, 9),
    "palavras.book": ("MACA", 4, 7, 0, 2),
    "proven.book": ("001", 64, 206, 0, 4),
}
# Each of these builds was killed after its last job, and before it wrote its book.
JOURNALS = {
    "vault": "vault",
    "jots": "jots",
    "palavras": "palavras",
    "proof": "--length 3 --alphabet-size 4 --max-probes 5 --scoring 3,2 --opening 000 --prove",
}
VECTOR_OPTIONS = {
    "counts": ["codebreaker"],
    "in-place-only": ["lanterns", "--games", GAMES],
    "marks": ["--length", "4", "--alphabet", "ABC", "--feedback-kind", "marks"],
    "total": ["jots", "--games", GAMES],
}
VECTOR_FILES = sorted(path.name for path in (STORED / "vectors").iterdir())


@pytest.fixture(scope="module")
def catalog():
    return Catalog(GAMES)


@pytest.fixture(scope="module")
def solver(catalog):
    return Solver(catalog, books_dir=BOOKS)


def probe_of(catalog, game, row):
    return catalog.notebook(game, [row]).rows[0].probe


def candidates_of(solver, game, rows=(), **options):
    page = solver.list_candidates(solver.catalog.notebook(game, rows), **options)
    return [game.text(code) for code in page.candidates]


def test_the_game_file_of_the_docs_opens(catalog):
    game = catalog.game("fruit-stand")
    assert game.description == "Guess the order of the fruit."
    assert game.rules == Rules(
        4, tuple("ABCDE"), distinct_secret_symbols=True, max_probes=7, scoring=Scoring(10, 5)
    )
    assert game.action((0, 1, 2, 4)) == "pick ABCE"
    assert probe_of(catalog, game, "apple banana cherry date=1,1") == (0, 1, 2, 3)
    assert probe_of(catalog, game, "elder elderberry A A=1,1") == (4, 4, 0, 0)
    assert [catalog.game("fruit-stand", round).rules.length for round in (1, 2, 3)] == [3, 3, 4]


def test_a_game_file_keeps_every_rule(catalog):
    game = catalog.game("lanterns", 4)
    assert game.rules == Rules(
        length=3,
        alphabet=("amber", "jade", "opal", "pearl", "slate"),
        feedback_kind=FeedbackKind.IN_PLACE_ONLY,
        distinct_secret_symbols=True,
        distinct_probe_symbols=True,
        probe_rule=ProbeRule.CONSISTENT,
        max_probes=5,
        scoring=Scoring(7, 3, 2),
    )
    assert game.action((4, 0, 1)) == '{"cost":"$1","light":[4,0,1]}'


def test_a_game_file_keeps_its_stages(catalog):
    stages = [catalog.game("lanterns", round).rules for round in (1, 2, 3)]
    assert [(r.length, r.alphabet_size, r.feedback_kind, r.max_probes) for r in stages] == [
        (2, 5, "counts", 5),
        (3, 4, "in-place-only", 4),
        (3, 4, "in-place-only", 4),
    ]


def test_a_game_file_keeps_its_spare_symbols_and_their_aliases(catalog):
    game = catalog.game("lanterns", 4, {"alphabet_size": 6})
    assert game.text(probe_of(catalog, game, "red honey jade=1")) == "ruby amber jade"


def test_a_game_file_keeps_its_words_and_their_weights(catalog, solver):
    game = catalog.game("gibberish")
    notebook = catalog.notebook(game)
    secrets = solver.list_candidates(notebook).candidates
    assert " ".join(map(game.text, secrets)) == "BLIM BROK DAÑU FLIM GLIM KROB PLIM ZOLO"
    assert game.action(secrets[2]) == 'say "dañu"'
    assert game.rules.probe_rule is ProbeRule.REUSE_HINTS

    first = solver.deduce_facts(notebook).positions[0]
    weights = {game.rules.alphabet[each.symbol]: 20 * each.chance for each in first}
    assert weights == pytest.approx({"B": 3.5, "D": 0.5, "F": 8, "G": 1, "K": 2, "P": 4, "Z": 1})

    # Only a word that the list lacks gets a warning.
    words = ("bfgp", "oozl", "zzyx")
    warned = [bool(catalog.notebook(game, [f"{word}=BBBB"]).warnings) for word in words]
    assert warned == [False, False, True]


def test_a_game_file_keeps_its_dictionary(catalog):
    few, many = catalog.game("few-words"), catalog.game("many-words")
    assert (few.dictionary, few.rules.length) == ("narrow", 4)
    assert (many.dictionary, many.rules.length) == ("wide", 6)
    assert "ZZYX" in map(few.text, few.rules.words.probes)


def test_a_game_file_keeps_its_constraints(catalog, solver):
    game = catalog.game("vault")
    even = [str(n) for n in range(100, 445) if max(str(n)) < "5" and sum(map(int, str(n))) % 2 == 0]
    assert candidates_of(solver, game) == even
    grades = solver.grade_probes(catalog.notebook(game, ["123=1,1"]), ["012", "111"]).grades
    assert [grade.legal for grade in grades] == [False, True]


def test_a_game_file_keeps_its_total_and_its_wrong_rows(catalog, solver):
    anagrams = candidates_of(solver, catalog.game("jots"), ["ABC=3,not-won"])
    assert anagrams == ["ACB", "BAC", "BCA", "CAB", "CBA"]
    assert len(candidates_of(solver, catalog.game("liar"), ["012=3,0,not-won"])) == 63


def test_a_game_file_keeps_its_boards_its_false_marks_and_its_built_in_list(catalog, solver):
    game = catalog.game("twins")
    assert game.random_first_probe
    assert (game.rules.boards, game.rules.lies) == (2, Lies(marks_per_row=1))
    primes = candidates_of(solver, game, ["10007=GGGGB/GGGGY"], board=2)
    assert primes == ["10009", "10079", "10709", "70001", "70003", "70009"]


def test_a_game_file_keeps_its_word_file_and_its_spelling(catalog, solver):
    game = catalog.game("palavras")
    page = solver.list_candidates(catalog.notebook(game), order=Order.LIKELIEST)
    assert [game.text(code) for code in page.candidates] == ["MAÇÃ", "CAFÉ", "KILO", "VOCÊ"]
    assert page.chances == pytest.approx([0.5, 0.25, 0.125, 0.125])
    assert candidates_of(solver, game, ["kafe=GGGG"]) == ["CAFÉ"]
    assert game.text(probe_of(catalog, game, "rosa=BBBB")) == "ROSA"


def test_every_secret_is_replayed_through_each_book():
    lines = [["book", "verify", BOOKS / name] for name in REPLAYS]
    for (name, (opening, *figures)), outcome in zip(REPLAYS.items(), run_all(lines), strict=True):
        assert outcome.status == 0, outcome.err
        assert opening in outcome.out, name
        numbers = re.findall(r"(?<![\d.])\d+\b(?!\.\d)", outcome.out.replace(",", ""))
        assert set(figures) <= set(map(int, numbers)), outcome.out


def test_advice_comes_from_a_book(catalog, solver):
    """No search would choose this poor opening."""
    game = catalog.game(rules={"length": 4, "alphabet_size": 7})
    (best,) = solver.suggest_probe(catalog.notebook(game), effort=Effort.QUICK).suggestions
    assert game.text(best.probe) == "0001"
    assert best.outlook.expected_probes == pytest.approx(11590 / 2401)


@pytest.mark.parametrize(
    ("game", "old", "new", "book"),
    [
        ("gibberish", "2.5", "3.5", "weighted.book"),
        ("gibberish", '"oozl"', '"oozz"', "weighted.book"),
        ("lanterns", "per_in_place = 2", "per_in_place = 1", "scored.book"),
        ("lanterns", "max_probes = 4", "max_probes = 6", "scored.book"),
        ("vault", "% 2 == 0", "% 2 == 1", "vault.book"),
        ("vault", 'probe_constraints = ["p1', 'probe_constraints = ["p2', "vault.book"),
    ],
)
def test_a_book_keeps_the_rules_that_it_was_built_for(tmp_path, game, old, new, book):
    text = (GAMES / f"{game}.toml").read_text("utf-8")
    (tmp_path / f"{game}.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=re.escape(book)):
        Solver(Catalog(tmp_path), books_dir=BOOKS)


def jobs_in(journal):
    with closing(sqlite3.connect(journal)) as database:
        return database.execute("SELECT * FROM jobs_1 ORDER BY key").fetchall()


def test_an_interrupted_build_repeats_no_job(tmp_path):
    """A build removes its journal at the end, so a second link keeps it for the comparison."""
    lines = []
    for name, options in JOURNALS.items():
        journal = shutil.copy(STORED / "journals" / f"{name}.book.partial", tmp_path)
        (tmp_path / name).hardlink_to(journal)
        output = ["--output", tmp_path / f"{name}.book"]
        lines.append(["book", "build", *options.split(), "--games", GAMES, "--width", "1", *output])
    before = {name: jobs_in(tmp_path / name) for name in JOURNALS}

    for name, outcome in zip(JOURNALS, run_all(lines), strict=True):
        assert outcome.status == 0, outcome.err
        assert jobs_in(tmp_path / name) == before[name], name
        assert not (tmp_path / f"{name}.book.partial").exists()


@pytest.mark.parametrize(
    ("game", "rules", "secrets", "rows"),
    [
        ("bulls-and-cows", None, "5269", "0123=0,1"),
        ("nerdle", None, "32*7=224", "52-34=18=BGBYYYBB"),
        ("wordle", None, "FIRST", "CRANE=BYBBB"),
        ("quordle", None, "FIRST CHAIR QUITE BEACH", "CRANE=BYBBB/GYGBB/BBBBG/YBGBY"),
        ("fibble", None, "FIRST", "CHAIR=BBBYB CRANE=BYYBB MOIST=BBYYG"),
        ("mastermind", {"secret_constraints": ["p1 != 0"]}, "4023", "0011=1,0"),
        ("mastermind", {"lies": {"max_wrong_rows": 1}}, "1030", "0011=1,2 2233=0,1"),
    ],
)
def test_a_stored_seed_deals_the_same_game(catalog, solver, game, rules, secrets, rows):
    """The page keeps a game in play as its seed and its probes."""
    game = catalog.game(game, rules=rules)
    probes = [row.rpartition("=")[0] for row in rows.split()]
    own_probes = probes[1:] if game.random_first_probe else probes
    play = solver.play_game(game, own_probes, seed=7, give_up=True)
    assert " ".join(map(game.text, play.secrets)) == secrets
    expected = catalog.notebook(game, rows.split())
    assert play.notebook.rows == expected.rows
    assert [each.rows for each in play.notebook.boards] == [each.rows for each in expected.boards]


def test_the_memory_of_the_docs_opens(tmp_path):
    memory = Memory(shutil.copy(STORED / "documented-memory.json", tmp_path))
    assert memory.recall("word-guess") == (("prose",), ("about", "trade"))


def test_a_memory_opens_and_loses_nothing_when_it_grows(tmp_path):
    path = shutil.copy(STORED / "memory.json", tmp_path)
    expected = {
        ("word-guess", 4): ((), ("blim",)),
        ("word-guess", 5): (("prose", "zolos"), ("about", "trade")),
        ("wordle", 5): (("about",), ()),
    }
    assert {key: Memory(path).recall(*key) for key in expected} == expected
    Memory(path).learn("wordle", known_words=["crane"])
    expected["wordle", 5] = (("about",), ("crane",))
    assert {key: Memory(path).recall(*key) for key in expected} == expected


def test_a_memory_of_several_boards_and_of_totals_opens(tmp_path):
    memory = Memory(shutil.copy(STORED / "memory-of-more-games.json", tmp_path))
    assert memory.recall("dordle") == (("zolos",), ())
    assert memory.recall("jotto", 4) == ((), ("word",))
    assert memory.recall("word-guess") == (("prose",), ("about", "trade"))


def stored_vectors(name):
    return json.loads((STORED / "vectors" / name).read_text())


@pytest.mark.parametrize("name", VECTOR_FILES)
def test_stored_vectors_are_still_right(catalog, name):
    file = stored_vectors(name)
    kind = file["feedbackKind"]
    rules = {"length": file["length"], "alphabet": file["alphabet"]}
    game = catalog.game(rules=rules | {"feedback_kind": file["feedbackKind"]})
    for vector in file["vectors"]:
        secret, probe = (tuple(vector[key]["symbols"]) for key in ("secret", "probe"))
        assert game.text(secret) == vector["secret"]["text"]
        feedback = compute_feedback(FeedbackKind(kind), secret, probe)
        row = f"{vector['probe']['text']}={vector['feedback']['text']}"
        assert catalog.notebook(game, [row]).rows == ((probe, feedback),)
        fields = {
            "text": str(feedback).removesuffix(",won"),
            "inPlace": feedback.in_place,
            "elsewhere": feedback.elsewhere,
            "pegs": "B" * (feedback.in_place or 0) + "W" * (feedback.elsewhere or 0),
            "total": feedback.total,
            "won": secret == probe,
            "marks": [mark.name.lower() for mark in feedback.marks or ()],
        }
        assert vector["feedback"] == {key: fields[key] for key in vector["feedback"]}


def shape_of(value, path=""):
    if isinstance(value, dict):
        return set().union(*(shape_of(item, f"{path}.{key}") for key, item in value.items()))
    if isinstance(value, list):
        return set().union(*(shape_of(item, f"{path}[]") for item in value))
    return {(path, type(value))}


def test_a_reader_of_stored_vectors_reads_new_ones():
    """A later release may choose other vectors, but it keeps every key."""
    files = [stored_vectors(name) for name in VECTOR_FILES]
    lines = [
        ["vectors", *VECTOR_OPTIONS[file["feedbackKind"]], "--count", "12", "--seed", "1"]
        for file in files
    ]
    for old, outcome in zip(files, run_all(lines), strict=True):
        assert outcome.status == 0, outcome.err
        new = json.loads(outcome.out)
        assert shape_of(old) <= shape_of(new)
        del old["vectors"]
        assert old == {key: new[key] for key in old}
