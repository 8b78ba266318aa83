import random
from dataclasses import replace

import pytest

from nextprobe_solver import Row, Rules, Scoring
from nextprobe_solver.arena import RulesReferee
from nextprobe_solver.arena.deals import Deal, deal_game
from nextprobe_solver.arena.self_play import Ending, Outcome, play
from support import random_games
from support.random_games import alphabet, naive_candidates, random_rules


def deals_of(secrets):
    return [Deal((secret,)) for secret in secrets]


def candidates(rules, rows):
    return naive_candidates(rules, [Row(probe, feedback) for probe, (feedback,) in rows])


def test_walking_the_tree_asks_once_and_equals_playing_each_secret_alone():
    for seed in range(30):
        rules = random_rules(random.Random(seed), max_secrets=30)
        rules = replace(rules, max_probes=3, scoring=Scoring(10, 5, 1))
        asked = []

        def first_candidate(rows, rejected, rules=rules, asked=asked):
            asked.append(rows)
            return candidates(rules, rows)[0]

        secrets = list(rules.secret_space)
        assert secrets == random_games.all_secrets(rules)
        together = list(play(rules, deals_of(secrets), first_candidate))
        assert len(asked) == len(set(asked))
        alone = [next(play(rules, [Deal((secret,))], first_candidate)) for secret in secrets]
        assert sorted(together, key=repr) == sorted(alone, key=repr)


def test_a_refused_probe_costs_no_turn_and_only_its_own_game_hears_of_it():
    rules, refused = Rules(2, alphabet(3)), {(0, 0), (1, 1), (1, 2), (2, 1)}
    secrets = [secret for secret in list(rules.secret_space) if secret not in refused]
    asked = []

    def first_candidate(rows, rejected):
        asked.append((rows, rejected))
        return next(code for code in candidates(rules, rows) if code not in rejected)

    def outcomes(secrets):
        return list(
            play(rules, deals_of(secrets), first_candidate, lambda probe: probe not in refused)
        )

    together = outcomes(secrets)
    assert len(asked) == len(set(asked))
    alone = [outcomes([secret])[0] for secret in secrets]
    assert sorted(together, key=repr) == sorted(alone, key=repr)
    # 00 is refused and 01 played. Then 20 is asked for after 12 is refused, and 22 after none.
    assert [(o.probes, o.rejections) for o in alone] == [(1, 1), (2, 1), (2, 1), (2, 2), (2, 1)]


def test_an_adviser_that_insists_on_a_refused_probe_leaves_the_game_undecided():
    outcomes = play(
        Rules(1, alphabet(2)), deals_of([(0,)]), lambda *_: (1,), lambda probe: probe == (0,)
    )
    assert list(outcomes) == [Outcome(Ending.UNDECIDED, 0, rejections=1)]


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("mastermind", {"scoring": {"last_probe_points": 9, "loss_points_per_in_place": 2}}),
        ("mastermind", {"boards": 2}),
        ("mastermind", {"feedback_kind": "total", "boards": 2}),
        ("mastermind", {"feedback_kind": "marks", "lies": {"marks_per_row": 1}}),
        (
            "mastermind",
            {
                "lies": {"max_wrong_rows": 2},
                "scoring": {"last_probe_points": 9, "loss_points_per_in_place": 2},
            },
        ),
        ("mastermind", {"feedback_kind": "total", "lies": {"max_wrong_rows": 2}}),
        (
            "fibble",
            {"words": {"secrets": ["ab", "ba", "bb", "ca", "cb", "cc"]}, "alphabet_size": None},
        ),
    ],
)
def test_deals_played_together_end_as_each_does_before_a_referee(catalog, name, rules):
    game = catalog.game(name, rules={"length": 2, "alphabet_size": 3, "max_probes": 4} | rules)

    def next_probe(rows):
        """Choose by all that was shown, so that any other feedback makes another game."""
        unplayed = [code for code in game.rules.probe_space if code not in dict(rows)]
        return random.Random(repr(rows)).choice(unplayed)

    def bare(feedback):
        return feedback and replace(feedback, won=None)

    def advise(rows, rejected):
        return next_probe([(probe, list(map(bare, feedbacks))) for probe, feedbacks in rows])

    expected = []
    for seed in range(60):
        referee = RulesReferee(game, seed)
        while not (seen := referee.observe()).result:
            boards = seen.boards or [seen.rows]
            shown = [
                (row.probe, [bare(dict(board).get(row.probe)) for board in boards])
                for row in seen.rows
            ]
            referee.act(next_probe(shown))
        ending = Ending.WON if seen.rounds_solved else Ending.LOST
        expected.append(Outcome(ending, len(seen.rows), seen.score))
    deals = [deal_game(game, random.Random(seed)) for seed in range(60)]
    assert sorted(play(game.rules, deals, advise), key=repr) == sorted(expected, key=repr)
    assert {outcome.ending for outcome in expected} == {Ending.WON, Ending.LOST}
