import gzip
import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from nextprobe_solver import Catalog, Game, InputError, Notebook, Row, Solver, compute_feedback
from nextprobe_solver.advice.books.book import verify
from nextprobe_solver.advice.books.building import Builder
from nextprobe_solver.advice.books.files import (
    BookIndex,
    built_in_books,
    read_book,
    read_verified,
    write_book,
)
from nextprobe_solver.advice.books.jobs import Runner, open_journal
from nextprobe_solver.advice.books.reading import look_up
from support.positions import random_position
from support.random_games import random_secret, table_of
from support.seeds import TIMES

CATALOG = Catalog()
MASTERMIND = CATALOG.game("mastermind")


class CountingExecutor(ThreadPoolExecutor):
    jobs = 0

    def submit(self, *call):
        self.jobs += 1
        return super().submit(*call)


def build(rules, journal_path, width, opening=None, progress=lambda *_: None):
    with CountingExecutor(2) as executor, open_journal(journal_path) as journal:
        return Builder(rules, Runner(executor), journal, progress).build(
            width, opening
        ), executor.jobs


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return build(MASTERMIND.rules, tmp_path_factory.mktemp("book") / "journal", 100)[0]


def saved(book, path, game=""):
    write_book(path, book, game=game, round=None, width=1)
    return path


def test_a_wide_enough_book_reaches_the_optimum(book):
    replay = verify(book)
    assert (replay.total_probes, replay.losses, replay.wins.total()) == (5625, 0, 1296)


@pytest.mark.parametrize("seed", range(16 * TIMES))
def test_a_book_of_any_rules_survives_its_file_and_is_worth_what_the_search_proves(seed, tmp_path):
    rules = random_position(random.Random(seed), most_candidates=64).rules
    built, _ = build(rules, ":memory:", 1000)
    read, replay = read_verified(saved(built, tmp_path / "any.book"), CATALOG)
    assert replay.wins.total() + replay.losses == rules.secret_count

    notebook = Notebook(Game(read.rules))
    outlook = look_up(read, notebook, table_of(read.rules, ())).value.outlook()
    proven = Solver().suggest_probe(notebook).suggestions[0].outlook
    assert outlook.expected_score == pytest.approx(proven.expected_score)
    if outlook.expected_score is None:
        assert outlook.expected_probes == pytest.approx(proven.expected_probes)


def test_an_interrupted_build_does_only_the_rest_and_gives_the_same_book(tmp_path):
    rules, opening, reports = MASTERMIND.rules, (0, 0, 1, 2), []

    def interrupt(*report):
        reports.append(report)
        if len(reports) == 6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build(rules, tmp_path / "journal", 3, opening, interrupt)
    resumed, jobs_left = build(rules, tmp_path / "journal", 3, opening)
    whole, jobs = build(rules, tmp_path / "other", 3, opening)
    assert jobs_left == jobs - 5
    assert np.array_equal(resumed.probes, whole.probes)
    assert build(replace(rules, max_probes=5), tmp_path / "journal", 3, opening)[1] == jobs


@pytest.mark.parametrize("seed", range(10 * TIMES))
def test_a_relabelled_game_stays_in_the_book_to_the_end(book, seed):
    rng, rules = random.Random(seed), MASTERMIND.rules
    secret, names = random_secret(rng, rules), rng.sample(range(6), 6)
    probe, rows = tuple(names[symbol] for symbol in rng.sample(book.probe(0), 4)), ()
    while probe != secret:
        rows += (Row(probe, compute_feedback(rules.feedback_kind, secret, probe)),)
        notebook = Notebook(MASTERMIND, rows)
        choice = look_up(book, notebook, table_of(rules, rows))
        proven = Solver().suggest_probe(notebook).suggestions[0].outlook
        assert choice.value.outlook().expected_probes == pytest.approx(proven.expected_probes)
        probe = choice.probe
    assert len(rows) < 6


def test_another_opening_is_not_in_the_book(book):
    notebook = CATALOG.notebook(MASTERMIND, ["0123=1,1"])
    assert look_up(book, notebook, table_of(notebook.rules, notebook.rows)) is None


def edited(edit):
    def damage(data):
        contents = json.loads(gzip.decompress(data))
        edit(contents)
        return gzip.compress(json.dumps(contents).encode())

    return damage


def without_the_last_node(contents):
    contents["parents"].pop(), contents["feedbacks"].pop()
    del contents["probes"][-4:]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-9], "damaged"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: b"0012", "damaged"),
        (lambda data: gzip.compress(b"[]"), "damaged"),
        (edited(lambda book: book.update(format=2)), "its format is 2"),
        (edited(lambda book: book.update(parents=book["parents"][::-1])), "damaged"),
        (edited(lambda book: book.update(probes=[9, *book["probes"][1:]])), "damaged"),
        (edited(lambda book: book.update(probes=[5, *book["probes"][1:]])), "has no probe"),
        (edited(without_the_last_node), "has no probe"),
        (edited(lambda book: book["rules"].update(probe_rule="consistent")), "illegal probe"),
        (edited(lambda book: book.update(game="codebreaker")), "other rules than those of codeb"),
    ],
)
def test_a_damaged_or_mismatched_book_is_refused_by_name(book, tmp_path, damage, cause):
    path = saved(book, tmp_path / "mine.book")
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=f"mine.book: .*{cause}"):
        Solver(books_dir=tmp_path)


def test_an_operators_book_answers_for_its_own_rules_until_a_proof_is_near(tmp_path):
    game = CATALOG.game(rules={"length": 4, "alphabet_size": 7})
    saved(build(game.rules, ":memory:", 1, opening=(0, 0, 0, 0))[0], tmp_path / "poor.book")
    saved(build(MASTERMIND.rules, ":memory:", 1, opening=(0, 0, 0, 0))[0], tmp_path / "small.book")
    solver, other = Solver(books_dir=tmp_path), Game(replace(game.rules, max_probes=9))
    assert solver.suggest_probe(Notebook(game)).suggestions[0].probe == (0, 0, 0, 0)
    assert solver.suggest_probe(Notebook(other), effort="quick").suggestions[0].probe != (
        0,
        0,
        0,
        0,
    )
    assert solver.suggest_probe(Notebook(game), effort="prove").proven_optimal
    assert solver.suggest_probe(Notebook(MASTERMIND)).proven_optimal


@pytest.mark.parametrize(
    ("game", "most"),
    [
        ("bulls-and-cows", 26_274),
        ("codebreaker-hard", 178_400),
        ("mini-nerdle", 544),
        ("nerdle", 53_540),
        ("primel", 29_011),
    ],
)
def test_the_built_in_books_replay_and_are_what_the_solver_advises(game, most):
    [file] = (file for file in built_in_books() if file.name == f"{game}.book")
    replay = verify(read_book(file, CATALOG))
    assert replay.losses == 0
    assert replay.total_probes <= most
    advice = Solver().suggest_probe(CATALOG.notebook(CATALOG.game(game)))
    total = advice.suggestions[0].outlook.expected_probes * advice.candidate_count.value
    assert total == pytest.approx(replay.total_probes)
    assert advice.proven_optimal == (game == "mini-nerdle")


def test_a_built_in_book_serves_only_its_own_words():
    books = BookIndex(CATALOG)
    assert books.book_for(CATALOG.game("mini-nerdle").rules)
    other = CATALOG.game("mini-nerdle", rules={"words": {"secrets": ["4*7=28", "12/4=3"]}})
    assert books.book_for(other.rules) is None
    assert books.book_for(other.rules.without_words) is None
