"""The table of methods. A method is covered by being listed, and needs no other change."""

import random
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache

import pytest

from nextprobe_solver import Basis, Effort, InputError, NotebookState, Solver, Strategy
from nextprobe_solver.advice import choose
from nextprobe_solver.advice.books.building import Builder, check_buildable
from nextprobe_solver.advice.books.jobs import Runner, open_journal
from nextprobe_solver.advice.method import Method, Offer
from nextprobe_solver.advice.value import Choice, Value
from nextprobe_solver.questions.advice import Request, suggest_probe
from nextprobe_solver.questions.survey import Survey
from support.laws import LAWS, Trial, assert_unlisted_advice_is_legal, errors_of
from support.seeds import TIMES
from support.tiny_games import tiny_game, with_candidates_unlisted
from support.varied_games import CATALOG, advice_params, lower_params

GAMES_FOR_EACH = 8 * TIMES


def decide(solver, notebook, strategy=Strategy.BEST_SCORE, limit=1):
    context = solver._context(None)
    request = Request(strategy, context.budget_for(notebook, Effort.NORMAL), limit)
    return suggest_probe(Survey(context, notebook), request)[1]


class EveryBook:
    """Stands for a solver's books, with a narrow book or a recorded opening for any tiny game."""

    @staticmethod
    @cache
    def book_for(rules):
        try:
            check_buildable(rules, 1)
        except InputError:
            return None
        with ThreadPoolExecutor(1) as executor, open_journal(":memory:") as journal:
            return Builder(rules, Runner(executor), journal, lambda *_: None).build(1)

    @staticmethod
    def opening(notebook, budget):
        if notebook.rows or not notebook.rules.guesses_words:
            return None
        return next(iter(decide(Solver(CATALOG), notebook).choices), None)


@pytest.fixture(scope="module")
def requests_by_method():
    """Draw requests until every method has answered enough of them."""
    found = defaultdict(list)
    for seed in range(4_000 * TIMES):
        rng = random.Random(seed)
        game = tiny_game(rng, plain_share=0.6, guessed_share=0.35)
        if game.notebook.rules.guesses_words and game.notebook.rows and rng.random() < 0.5:
            game = with_candidates_unlisted(game)
        has_books = not game.notebook.rows and rng.random() < 0.5
        params = lower_params(rng) if seed % 2 else None
        past_proving = advice_params(budget={"provable_pairs": 0})
        solver = Solver(CATALOG, params=params or (past_proving if has_books else None))
        if has_books:
            solver._books = EveryBook()
        strategy = rng.choice([Strategy.BEST_SCORE] * 8 + list(Strategy))
        limit = rng.choice([1, 1, 3, 20])
        method = decide(solver, game.notebook, strategy, limit).method
        found[method].append((game, solver, strategy, limit))
        if all(len(found[each]) >= GAMES_FOR_EACH for each in choose.METHODS):
            break
    return found


@pytest.mark.parametrize("method", choose.METHODS, ids=lambda method: type(method).__name__)
def test_a_method_is_reached_and_obeys_the_laws(method, requests_by_method):
    requests = requests_by_method[method][: 2 * GAMES_FOR_EACH]
    assert len(requests) >= GAMES_FOR_EACH
    for request in requests:
        trial = Trial(*request)
        if trial.advice.status.state is NotebookState.NOT_IN_WORD_LIST:
            assert_unlisted_advice_is_legal(trial)
            continue
        for law in LAWS:
            law(trial)
        assert errors_of(trial).get("expected probes", 0) < 1, trial


class FewestSymbols(Method):
    """Takes a game to last one probe, and a tenth of one for each different symbol."""

    def applies(self, task):
        return task.position.notebook.game.name == "mastermind"

    def choose(self, task):
        probes = map(tuple, task.board.pool.codes[: task.limit].tolist())
        return Offer([Choice(probe, self._value(probe)) for probe in probes])

    def values(self, task, best, probes):
        return {probe: self._value(probe) for probe in probes}

    def _value(self, probe):
        return Value(Basis.ESTIMATE, 1 + Fraction(len(set(probe)), 10))


def test_a_new_method_is_one_class_and_one_row(monkeypatch):
    monkeypatch.setattr(choose, "METHODS", (FewestSymbols(), *choose.METHODS))
    solver = Solver(CATALOG)
    game = CATALOG.game("mastermind")
    rows = ["0123=0,1", "4455=1,0"]
    notebook = CATALOG.notebook(game, rows)

    [best] = solver.suggest_probe(notebook, include_parts=True).suggestions
    assert (best.probe, best.outlook.expected_probes) == ((1, 4, 1, 1), 1.2)
    assert best.reason.endswith("the game should take about 1.2 probes from here.")
    assert sum(part.count.value for part in best.parts) == 4

    [graded] = solver.grade_probes(notebook, ["0145"]).grades
    assert (graded.grade.regret, graded.reward) == pytest.approx((0.2, 0.8))

    last = solver.review_notebook(CATALOG.notebook(game, [*rows, "0145=0,2"])).rows[-1]
    assert (last.best_probe, last.grade.regret) == ((1, 4, 1, 1), pytest.approx(0.2))


def test_an_illegal_probe_is_dropped_and_logged(monkeypatch, caplog):
    monkeypatch.setattr(choose, "METHODS", (FewestSymbols(), *choose.METHODS))
    monkeypatch.setattr(FewestSymbols, "choose", lambda *_: Offer([Choice((0, 0, 0, 0), None)]))
    game = CATALOG.game("mastermind", rules={"distinct_probe_symbols": True})
    [suggestion] = Solver(CATALOG).suggest_probe(CATALOG.notebook(game, ["0123=2,2"])).suggestions
    assert len(set(suggestion.probe)) == 4
    assert "illegal probe" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    ("game", "rules", "rows", "strategy", "name"),
    [
        ("mastermind", {"max_probes": 2}, ["0012=1,1"], "best-score", "LastProbe"),
        ("wordle", {}, [], "best-score", "RecordedOpening"),
        ("bulls-and-cows", {}, [], "best-score", "FromBook"),
        ("codebreaker", {"probe_constraints": ["p1 != R"]}, [], "best-score", "PlayForLoss"),
        ("mastermind", {"boards": 2}, ["0123=2,2/1,3"], "best-score", "Rollouts"),
        ("mastermind", {"boards": 2}, ["0011=2,2/0,4"], "best-score", "Endgame"),
        ("wordle", {}, ["trade=BYBBG"], "best-score", "GuessedWords"),
        ("wordle", {}, ["crane=BBBBB", "fuzzy=BBGGB", "sloth=BBBBB"], "best-score", "UnlistedWord"),
        ("mothfolio", {}, ["0012=1,1", "3345=0,1"], "best-score", "Search"),
        ("mastermind", {}, ["0012=1,1"], "knuth", "OneStep"),
        ("mastermind", {"length": 6, "alphabet_size": 9}, [], "best-score", "Sampled"),
    ],
)
def test_the_examples_of_the_design_page(game, rules, rows, strategy, name):
    notebook = CATALOG.notebook(CATALOG.game(game, rules=rules), rows)
    assert type(decide(Solver(CATALOG), notebook, Strategy(strategy)).method).__name__ == name
