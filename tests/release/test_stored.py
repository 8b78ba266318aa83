"""What users stored with release 0.1.0 opens whole.

That release wrote the books, the vectors and memory.json. Its docs show fruit-stand.toml and
documented-memory.json, and describe each key of the other game files. Never rewrite any of them.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from nextprobe import Memory
from nextprobe_solver import (
    Catalog,
    Effort,
    FeedbackKind,
    InputError,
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
}
VECTOR_OPTIONS = {
    "counts": ["codebreaker"],
    "in-place-only": ["lanterns", "--games", GAMES],
    "marks": ["--length", "4", "--alphabet", "ABC", "--feedback-kind", "marks"],
}


@pytest.fixture(scope="module")
def catalog():
    return Catalog(GAMES)


@pytest.fixture(scope="module")
def solver(catalog):
    return Solver(catalog, books_dir=BOOKS)


def probe_of(catalog, game, row):
    return catalog.notebook(game, [row]).rows[0].probe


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
    ],
)
def test_a_book_keeps_the_rules_that_it_was_built_for(tmp_path, game, old, new, book):
    text = (GAMES / f"{game}.toml").read_text("utf-8")
    (tmp_path / f"{game}.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=re.escape(book)):
        Solver(Catalog(tmp_path), books_dir=BOOKS)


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


def stored_vectors(kind):
    return json.loads((STORED / "vectors" / f"{kind}.json").read_text())


@pytest.mark.parametrize("kind", VECTOR_OPTIONS)
def test_stored_vectors_are_still_right(catalog, kind):
    file = stored_vectors(kind)
    rules = {"length": file["length"], "alphabet": file["alphabet"]}
    game = catalog.game(rules=rules | {"feedback_kind": file["feedbackKind"]})
    for vector in file["vectors"]:
        secret, probe = (tuple(vector[key]["symbols"]) for key in ("secret", "probe"))
        assert game.text(secret) == vector["secret"]["text"]
        feedback = compute_feedback(FeedbackKind(kind), secret, probe)
        row = f"{vector['probe']['text']}={vector['feedback']['text']}"
        assert catalog.notebook(game, [row]).rows == ((probe, feedback),)
        fields = {
            "text": str(feedback),
            "inPlace": feedback.in_place,
            "elsewhere": feedback.elsewhere,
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
    lines = [["vectors", *each, "--count", "9", "--seed", "1"] for each in VECTOR_OPTIONS.values()]
    for kind, outcome in zip(VECTOR_OPTIONS, run_all(lines), strict=True):
        assert outcome.status == 0, outcome.err
        old, new = stored_vectors(kind), json.loads(outcome.out)
        assert shape_of(old) <= shape_of(new)
        del old["vectors"]
        assert old == {key: new[key] for key in old}
