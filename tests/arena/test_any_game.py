import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest

from nextprobe_solver import InputError, PreconditionError, Row
from nextprobe_solver.arena import AdversarialReferee, Codebreaker, Result, RulesReferee
from nextprobe_solver.arena.wording import feedback_text
from support.referees import assert_refused
from support.varied_games import varied_rules

REFEREES = RulesReferee, AdversarialReferee


def varied_game(catalog, rng):
    """Adds boards, lies, constraints and a first probe to the other rules, where they combine."""
    while True:
        rules = varied_rules(rng, None) | {"max_probes": rng.choice([0, 3, 5])}
        rules["boards"] = rng.choice([1, 1, 2, 3])
        rules["lies"] = rng.choice([None, {"max_wrong_rows": rng.randint(1, 2)}])
        if rules["feedback_kind"] in ("marks", "custom") and rng.random() < 0.5:
            rules["lies"] = {"marks_per_row": rng.randint(1, 2)}
        rules["secret_constraints"] = rng.choice([None, None, ["p1 != 1"]])
        rules["probe_constraints"] = rng.choice([None, None, ["p1 != 1"]])
        try:
            game = catalog.game(rules=rules)
        except InputError:
            continue
        if game.rules.secret_count:
            return replace(game, random_first_probe=rng.random() < 0.2)


def every_code(rules):
    return list(itertools.product(range(rules.alphabet_size), repeat=rules.length))


def is_possible(rules, secret, rows):
    """Could the game have shown these rows, had it hidden this secret?"""
    wrong = 0
    for row in rows:
        true, shown = rules.feedback(secret, row.probe), row.feedback
        if row.wins != (secret == row.probe):
            return False
        if rules.false_marks and not row.wins:
            pairs = zip(true.marks or true.values, shown.marks or shown.values, strict=True)
            if sum(a != b for a, b in pairs) != rules.false_marks:
                return False
        else:
            wrong += replace(true, won=None) != replace(shown, won=None)
    return wrong <= rules.most_wrong_rows


@pytest.mark.parametrize("start", REFEREES)
def test_any_game_is_refereed_by_its_rules(start, catalog):
    for seed in range(50):
        rng = random.Random(seed)
        game = varied_game(catalog, rng)
        rules, referee, twin = game.rules, start(game, seed), start(game, seed)
        for probe in rng.choices(every_code(rules), k=12):
            if referee.observe().result:
                break
            legal, problem = referee.notebook.legality(probe)
            if legal:
                assert referee.act(probe) == twin.act(game.text(probe))
            else:
                assert assert_refused(referee, probe, None).problem == problem
        seen = referee.observe() if referee.observe().result else referee.resign()
        probes = [row.probe for row in seen.rows]
        assert len(probes) <= (rules.max_probes or 13)
        assert len(seen.secrets) == rules.boards
        for secret, rows in zip(seen.secrets, seen.boards or [seen.rows], strict=True):
            assert secret in rules.secret_space
            assert is_possible(rules, secret, rows), seed
        is_won = set(seen.secrets) <= set(probes)
        assert (seen.result is Result.WIN) == is_won
        if scoring := rules.scoring:
            best = max((rules.feedback(seen.secret, p).in_place for p in probes), default=0)
            won, lost = scoring.for_win(rules.max_probes - len(probes)), scoring.for_loss(best)
            assert seen.score == (won if is_won else lost)
        read = catalog.notebook(game, [(p, feedback_text(seen, i)) for i, p in enumerate(probes)])
        assert [b.rows for b in read.each_board] == [b.rows for b in referee.notebook.each_board]
        assert read.rows == referee.notebook.rows
        assert_refused(referee, probes[0] if probes else "", "is over")


def test_no_feedback_leaves_more_candidates_than_the_adversarys(catalog):
    for seed in range(50):
        rng = random.Random(seed)
        game = replace(varied_game(catalog, rng), random_first_probe=False)
        rules = replace(game.rules, boards=1)
        referee, secrets = (
            AdversarialReferee(replace(game, rules=rules), seed),
            [*rules.secret_space],
        )
        for probe in rng.choices(every_code(rules), k=5):
            seen = referee.observe()
            if seen.result or not referee.notebook.legality(probe).legal:
                continue
            shown = {rules.feedback(code, probe) for code in every_code(rules)}
            if rules.false_marks:
                shown = rules.feedback_rule.every_feedback(rules.length)

            def left(row, rules=rules, secrets=secrets, rows=seen.rows):
                return sum(is_possible(rules, secret, [*rows, row]) for secret in secrets)

            most = max(left(Row(probe, replace(each, won=False))) for each in shown)
            row = referee.act(probe).rows[-1]
            assert (row.wins, left(row)) == (not most, most or 1), seed


def test_the_adversary_may_hide_one_secret_on_every_board(catalog):
    referee = AdversarialReferee(catalog.game(rules={"length": 1, "alphabet_size": 4, "boards": 3}))
    solved = [sum(rows[-1].wins for rows in referee.act([n]).boards) for n in range(4)]
    assert solved == [0, 0, 0, 3]


@pytest.mark.parametrize(
    ("name", "rules", "why"),
    [
        ("", {"length": 8, "alphabet_size": 10}, "has to list the secrets"),
        ("nerdle", {"lies": {"marks_per_row": 5}}, "fewer false marks"),
    ],
)
def test_a_game_too_large_for_an_adversary_has_a_plain_referee(catalog, name, rules, why):
    game = catalog.game(name, rules=rules)
    with pytest.raises(PreconditionError, match=why):
        AdversarialReferee(game)
    assert RulesReferee(game).act(RulesReferee(game).resign().secret).rows


def test_secrets_too_rare_to_meet_by_chance_are_found(catalog):
    rare = [f"p{n} == {n}" for n in range(1, 9)]
    game = catalog.game(rules={"length": 9, "alphabet_size": 10, "secret_constraints": rare})
    secrets = {RulesReferee(game, seed).resign().secret for seed in range(80)}
    assert secrets == {(*range(1, 9), last) for last in range(10)}


def test_secrets_come_by_their_weights(word_game):
    game = word_game("crane moist", weights=[9, 1])
    drawn = Counter(game.text(RulesReferee(game, seed).resign().secret) for seed in range(400))
    assert 20 < drawn["MOIST"] < 60


def test_wrong_rows_come_up_to_their_limit(catalog):
    game = catalog.game("mastermind", rules={"lies": {"max_wrong_rows": 2}, "max_probes": 6})
    counts = set()
    for seed in range(40):
        referee = RulesReferee(game, seed)
        secret = RulesReferee(game, seed).resign().secret
        probe = (secret[0] ^ 1, *secret[1:])
        shown = [referee.act(probe).rows[-1].feedback for _ in range(6)]
        counts.add(6 - shown.count(game.rules.feedback(secret, probe)))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("start", REFEREES)
def test_an_anagram_does_not_win_jotto(start, catalog):
    game = catalog.game("jotto", rules={"words": {"secrets": ["least"], "extra_probes": ["slate"]}})
    referee = start(game)
    assert referee.act("slate").probes_left is None
    assert [str(row.feedback) for row in referee.act("least").rows] == ["5,not-won", "5,won"]


def test_the_games_own_first_probe_is_not_its_secret(catalog):
    game = catalog.game("fibble", rules={"words": {"secrets": ["crane", "moist"]}})
    for seed in range(10):
        seen = RulesReferee(game, seed).observe()
        assert (len(seen.rows), seen.probes_left, seen.result) == (1, 8, None)


def test_a_word_is_rejected_only_if_the_dictionary_is_its_one_fault(catalog):
    referee = RulesReferee(catalog.game("wordle", rules={"distinct_probe_symbols": True}), 1)
    assert assert_refused(referee, "qzxvj", "not in the lexicon").rejected_word == "QZXVJ"
    assert assert_refused(referee, "qqqqq", "repeats Q").rejected_word is None
    assert referee.act("crane").probes_left == 5


def test_a_game_goes_on_past_the_rows_that_a_notebook_may_hold(catalog):
    referee = RulesReferee(catalog.game(rules={"length": 1, "alphabet_size": 2}), 1)
    secret = RulesReferee(referee.game, 1).resign().secret
    for _ in range(257):
        referee.act([1 - secret[0]])
    with pytest.raises(InputError, match="256 rows"):
        _ = referee.notebook
    assert referee.act(secret).result is Result.WIN


def test_a_seed_hides_what_it_does_from_the_games_own_referee():
    assert RulesReferee("codebreaker", 7).resign() == Codebreaker(7).act("resign")
