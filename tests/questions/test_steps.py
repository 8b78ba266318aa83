"""Explanations and puzzles beside brute force, with the secrets listed and through CP-SAT."""

import random

import pytest

from nextprobe_solver import Solver
from support.checked_steps import checked_sizes
from support.knowledge import Knowledge, random_game, random_knowledge
from support.params import NO_TABLE, USUAL, params_with
from support.seeds import TIMES
from support.varied_games import CATALOG

BOARDS = [(3, 3), (3, 4), (4, 3), (2, 5)]
WORDS = {"secrets": ["crane", "slate", "moist", "mound", "march"]}
MASTERMIND = CATALOG.game("mastermind")


@pytest.fixture(params=["listed", "listed at last", "never listed"])
def params(request):
    if request.param == "listed":
        return USUAL
    most = 12 if request.param == "listed at last" else 0
    few = {"max_listed_codes": most, "drawn_witnesses": 4, "neighbours": 4}
    return params_with(NO_TABLE, steps=few)


@pytest.fixture
def games(params):
    """Give the number of games to play on this path."""
    return (80 if params is USUAL else 12) * TIMES


def test_every_step_is_sound_and_no_larger_than_needed(games, params):
    sizes = set()
    for seed in range(games):
        known = random_knowledge(random.Random(f"{games} {seed}"), most_rows=6, boards=BOARDS)
        facts = Solver(CATALOG, params=params).deduce_facts(known.notebook, explain=True)
        sizes.update(checked_sizes(known, facts.steps))
    assert sizes >= {0, 1, 2}


def test_a_budget_that_ends_an_explanation_leaves_its_first_steps_and_a_warning():
    notebook = CATALOG.notebook(MASTERMIND, ["0011=0,0", "2233=0,1", "4425=1,2"])
    whole, lengths = Solver(CATALOG).deduce_facts(notebook, explain=True), set()
    for budget in range(0, 8_000, 20):
        solver = Solver(CATALOG, params=params_with(steps={"work": budget}))
        facts = solver.deduce_facts(notebook, explain=True)
        assert facts.steps == whole.steps[: len(facts.steps)]
        is_warned = any("explanation ends" in each for each in facts.status.warnings)
        assert is_warned == (facts.steps != whole.steps)
        assert (facts.positions, facts.status.cut_short) == (whole.positions, False)
        lengths.add(len(facts.steps))
    assert len(lengths) > 2


def assert_fair(fields, puzzle, params=None):
    known, rows = Knowledge.of(fields, puzzle.notebook), puzzle.notebook.rows
    assert known.candidates() == [puzzle.secret], known
    assert not any(row.wins for row in rows), known
    assert not fields.get("max_probes") or len(rows) < fields["max_probes"], known
    assert puzzle.secret in known.naive_search().probes, known
    for index, row in enumerate(known.rows):
        assert len(known.candidates({*known.everything} - {index})) > 1, known
        assert row.probe in known.with_rows(known.rows[:index]).naive_search().probes, known
    solution = Solver(CATALOG, params=params).deduce_facts(known.notebook, explain=True).steps
    assert max(checked_sizes(known, solution), default=0) == puzzle.difficulty, known


def test_a_puzzle_has_one_answer_no_spare_row_and_its_difficulty(games, params):
    made = 0
    for seed in range(games // 4):
        rng = random.Random(f"{games} {seed}")
        fields = random_game(rng, boards=BOARDS).fields | {"max_probes": rng.choice([0, 0, 5])}
        least, most = rng.choice([(0, 0), (0, 0), (1, 1), (2, 0)])
        solver = Solver(CATALOG, params=params_with(params, steps={"work": 250_000}))
        found = solver.generate_puzzles(
            Knowledge(fields).game,
            count=2,
            seed=seed,
            min_difficulty=least,
            max_difficulty=most,
        )
        assert len(found.puzzles) == 2 or "of 2 puzzles" in found.warnings[-1]
        assert len({(p.secret, frozenset(p.notebook.rows)) for p in found.puzzles}) == len(
            found.puzzles
        )
        for puzzle in found.puzzles:
            assert_fair(fields, puzzle, params)
            assert least <= puzzle.difficulty <= (most or 99)
        made += len(found.puzzles)
    assert made >= games // 8


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_four_by_six_has_eight_puzzles_of_each_difficulty(difficulty):
    wanted = {"min_difficulty": difficulty, "max_difficulty": difficulty}
    found = Solver(CATALOG).generate_puzzles(MASTERMIND, count=8, **wanted)
    assert [puzzle.difficulty for puzzle in found.puzzles] == [difficulty] * 8
    fields = {"length": 4, "alphabet_size": 6, "feedback_kind": "counts", "probe_rule": "any"}
    assert_fair(fields, found.puzzles[0])


@pytest.mark.parametrize(
    "rules",
    [
        {"length": 2, "alphabet_size": 4, "probe_constraints": ["p1 != 0"]},
        {"length": 3, "alphabet_size": 4, "distinct_probe_symbols": True},
        {"words": WORDS, "probe_constraints": ["p1 == M"]},
        {"words": WORDS | {"weights": [9e9, 9e9, 1, 1, 1]}, "probe_constraints": ["p1 == M"]},
    ],
)
def test_an_answer_may_be_played_after_the_rows(rules):
    found = Solver(CATALOG).generate_puzzles(CATALOG.game(rules=rules), count=3)
    assert [each.notebook.legality(each.secret).legal for each in found.puzzles] == [True] * 3


def test_a_game_whose_only_puzzle_has_an_illegal_answer_gives_none():
    """Only 1 and 2 may be played, and neither tells the other from 0."""
    solver = Solver(CATALOG, params=params_with(puzzles={"max_failed_tries": 100}))
    game = CATALOG.game(rules={"length": 1, "alphabet_size": 3, "probe_constraints": ["p1 != 0"]})
    found = solver.generate_puzzles(game, count=3)
    assert found.puzzles == ()
    assert "0 of 3 puzzles; the game may have no more" in found.warnings[-1]


def test_the_seed_alone_decides_the_puzzles():
    first, again, other = (
        Solver(CATALOG).generate_puzzles(MASTERMIND, count=3, seed=seed) for seed in (-1, -1, 1)
    )
    assert first == again != other


@pytest.mark.parametrize(
    "name", [*(game.name for game in CATALOG.games() if game.rules.boards == 1), "8 by 10"]
)
def test_every_game_of_one_board_and_a_large_board_give_a_puzzle(name):
    large = {"length": 8, "alphabet_size": 10}
    game = CATALOG.game(rules=large) if name == "8 by 10" else CATALOG.game(name)
    [puzzle] = Solver(CATALOG).generate_puzzles(game).puzzles
    check = Solver(CATALOG).check_notebook(puzzle.notebook)
    assert (check.verdict, check.witness, check.unique) == ("valid", puzzle.secret, True)


@pytest.mark.parametrize(
    ("rules", "least"),
    [
        ({}, 40),
        ({"max_probes": 1}, 0),
        ({"secret_constraints": ["sum > 99"]}, 0),
        ({"secret_constraints": ["p1 == 0"], "probe_constraints": ["p1 != 0"]}, 0),
    ],
)
def test_a_puzzle_that_cannot_be_made_gives_a_warning(rules, least):
    solver = Solver(CATALOG, params=params_with(steps={"work": 1_000_000}))
    game = CATALOG.game("mastermind", rules=rules)
    found = solver.generate_puzzles(game, min_difficulty=least)
    assert (found.puzzles, found.cut_short) == ((), False)
    assert "0 of 1 puzzle" in found.warnings[-1]


@pytest.mark.parametrize(
    ("rules", "rows", "reason"),
    [
        ({}, ["2345=4,0"], "Row 1 (2345=4,0) won the game, so the secret is 2345."),
        (
            {},
            ["0011=0,0", "2222=0,0"],
            "Row 2 (2222=0,0) shares no symbol with the secret, so, given the steps before, "
            "the secret has no 2.",
        ),
        (
            {"words": {"secrets": ["0011", "0022"]}, "lies": {"max_wrong_rows": 1}},
            ["0011=1,1"],
            "Of the listed words, only 0022 fits row 1.",
        ),
    ],
)
def test_a_reason_names_what_its_conclusion_rests_on(rules, rows, reason):
    notebook = CATALOG.notebook(CATALOG.game("mastermind", rules=rules), rows)
    assert Solver(CATALOG).deduce_facts(notebook, explain=True).steps[-1].reason == reason
