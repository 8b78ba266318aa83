"""Custom feedback against its naive twin, and what the solver derives from its statements."""

import itertools
import pickle
import random

import pytest

from nextprobe_solver import Engine, InputError, Notebook, Solver, compute_feedback
from nextprobe_solver.advice.search.symmetries import least_images
from nextprobe_solver.feedback.mark_names import two_readings
from support.naive_search import NaiveSearch
from support.random_feedback import NaiveFeedback, random_feedback
from support.varied_games import CATALOG

HIGH = {"counts": [{"name": "high", "when": "probe > secret"}]}


def terms(field, **whens):
    return {field: [{"name": name, "when": when} for name, when in whens.items()]}


def game_of(custom, length=3, size=3, **rules):
    fields = {"length": length, "alphabet_size": size, "custom_feedback": custom}
    return CATALOG.game(rules=fields | rules)


@pytest.mark.parametrize("seed", range(40))
def test_the_plain_function_and_all_that_it_claims_are_those_of_the_statements(seed):
    rng = random.Random(seed)
    given = random_feedback(rng)
    alphabet = rng.choice([[*"012"], [*"RGB"], ["7", "-2", "10"]])
    rules = game_of(given, length=2, alphabet=alphabet).rules
    rule = rules.feedback_rule
    naive = NaiveFeedback.of(given, alphabet)
    told = rules.feedback_description
    for secret, probe in itertools.product(itertools.product(range(3), repeat=2), repeat=2):
        feedback = rules.feedback(secret, probe)
        shown = naive.shown(secret, probe)
        assert str(feedback).removesuffix(",won").removesuffix(",not-won") == told.separator.join(
            shown
        )
        assert rule.read(str(feedback), 2) == feedback
        assert (rules.pack(feedback) == rules.packing.win) == (secret == probe)
        if rule.tells_win:
            assert (feedback.values == told.win) == (secret == probe)
        if rule.tells_in_place:
            assert feedback.in_place == sum(a == b for a, b in zip(secret, probe, strict=True))
        if rule.may_move_positions:
            assert naive.shown(secret[::-1], probe[::-1]) == shown
        for names in itertools.permutations(range(3)) if rule.may_rename_symbols else ():
            assert naive.shown(*([names[s] for s in code] for code in (secret, probe))) == shown


@pytest.mark.parametrize("engine", [Engine.TABLE, Engine.CP_SAT])
@pytest.mark.parametrize("seed", range(16))
def test_candidates_and_proven_advice_are_those_of_brute_force(seed, engine):
    rng = random.Random(seed)
    given = random_feedback(rng)
    length, size = rng.choice([(2, 3), (3, 2), (1, 6)])
    game = game_of(given, length, size, probe_rule=rng.choice(["any", "consistent"]))
    codes = list(itertools.product(range(size), repeat=length))
    secret, *probes = rng.sample(codes, rng.randint(1, 2))
    notebook = CATALOG.notebook(game, [(p, game.rules.feedback(secret, p)) for p in probes])
    shown = NaiveFeedback.of(given, game.rules.alphabet).shown
    fitting = [c for c in codes if all(c != p and shown(c, p) == shown(secret, p) for p in probes)]
    solver = Solver()
    assert list(solver.list_candidates(notebook, engine=engine).candidates) == fitting
    advice = solver.suggest_probe(notebook, engine=engine)
    naive = NaiveSearch(notebook)
    assert advice.proven_optimal
    assert naive.value(advice.suggestions[0].probe) == min(map(naive.value, naive.probes))


@pytest.mark.parametrize("engine", [Engine.TABLE, Engine.CP_SAT])
def test_one_count_of_the_symbols_that_are_too_high(engine):
    notebook = CATALOG.notebook(game_of(HIGH, 4, 6), ["2233=2"])
    assert len(Solver().list_candidates(notebook, page_size=999, engine=engine).candidates) == 468


@pytest.mark.parametrize(
    ("custom", "openings"),
    [
        (terms("counts", same="probe == secret"), 3),  # Symbols and positions.
        (HIGH, 10),  # Positions alone.
        (terms("marks", G="probe == secret", N=""), 5),  # Symbols alone.
        (terms("counts", first="probe == secret and position == 1"), 5),
        (terms("marks", U="secret > probe", N=""), 27),
    ],
)
def test_the_search_has_the_symmetries_that_the_feedback_keeps(custom, openings):
    probes = list(itertools.product(range(3), repeat=3))
    assert len(set(least_images(Notebook(game_of(custom)), probes))) == openings


def test_feedback_that_tells_nothing_leaves_only_trying_each_secret():
    advice = Solver().suggest_probe(Notebook(game_of(terms("counts", all="0 == 0"), 2, 3)))
    outlook = advice.suggestions[0].outlook
    assert (advice.proven_optimal, outlook.expected_probes, outlook.worst_case_probes) == (
        True,
        5,
        9,
    )


def test_higher_and_lower_tell_the_count_in_place_so_a_loss_can_be_paid():
    custom = terms("counts", high="probe > secret", low="probe < secret")
    game = game_of(custom, max_probes=3, scoring={"loss_points_per_in_place": 1})
    assert CATALOG.notebook(game, ["111=1,0"]).best_in_place == 2
    assert not CATALOG.notebook(game, ["111=1,?"]).tells_best_in_place
    assert CATALOG.notebook(game, ["111=0,0"]).is_won


def test_counts_that_no_secret_gives_are_no_win():
    game = game_of(terms("counts", same="probe == secret", high="probe > secret"))
    assert CATALOG.notebook(game, ["111=3,?"]).is_won
    assert not CATALOG.notebook(game, ["111=3,1"]).is_won


def test_two_readings_are_found_just_where_a_short_row_has_them():
    words = ["".join(each) for n in (1, 2, 3) for each in itertools.product("ab", repeat=n)]
    for keys in itertools.combinations(words, 3):
        rows = [row for n in range(1, 6) for row in itertools.product(keys, repeat=n)]
        found = two_readings(keys)
        assert bool(found) == (len({"".join(row) for row in rows}) < len(rows)), keys
        if found:
            assert found[0] != found[1]
            assert len({"".join(keys[index] for index in row) for row in found}) == 1


def test_rules_are_equal_by_what_their_statements_mean_and_survive_a_pickle():
    rules = game_of(HIGH).rules
    assert rules == game_of(terms("counts", high="secret<probe")).rules
    assert rules != game_of(terms("counts", high="secret > probe")).rules
    assert pickle.loads(pickle.dumps(rules)).feedback((0, 1, 2), (1, 1, 1)).values == (1,)
    with pytest.raises(InputError, match="use the game's rules"):
        compute_feedback("custom", (0,), (0,))
