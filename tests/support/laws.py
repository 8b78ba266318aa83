"""The laws that every answer obeys whatever its basis, checked beside the exact player."""

import itertools
from statistics import fmean

import pytest

from nextprobe_solver import Basis, PreconditionError, Strategy
from support.exact_player import ExactPlayer


class Trial:
    """One game, with the solver's advice and its grade of every legal probe."""

    def __init__(self, game, solver, strategy=Strategy.BEST_SCORE, limit=1):
        self.known, self.notebook = game
        self.player = ExactPlayer(self.known)
        self.advice = solver.suggest_probe(self.notebook, limit=limit)
        self.by_strategy = solver.suggest_probe(self.notebook, strategy=strategy, limit=limit)
        probes = [*self.known.probes, *self.known.played]
        try:
            grades = solver.grade_probes(self.notebook, probes).grades
        except PreconditionError:
            grades = ()
        self.grades = {each.probe: each for each in grades if each.legal}

    def __repr__(self):
        return repr(self.known)

    def shown(self, outlook):
        """Give an outlook as a value of the exact player. A missing aim is None."""
        aim = outlook.expected_score if self.player.scoring else outlook.win_chance
        return aim, -outlook.expected_probes


def assert_legal(trial):
    for advice in trial.advice, trial.by_strategy:
        probes = [each.probe for each in advice.suggestions]
        assert 0 < len(probes) == len(set(probes) & set(trial.known.probes)), trial
    assert all(0 <= each.reward <= 1 for each in trial.grades.values()), trial


def assert_unlisted_advice_is_legal(trial):
    """Where the lexicon lacks the secret, a probe is a legal word or a string that may win."""
    boards = [board for board in trial.notebook.each_board if not board.is_won]
    for advice in trial.advice, trial.by_strategy:
        probes = [each.probe for each in advice.suggestions]
        assert len(probes) == len(set(probes) - set(trial.known.played)), trial
        for probe in set(probes) - set(trial.known.probes):
            assert any(board.fits(probe) for board in boards), trial
            assert trial.notebook.legality(probe).legal is None, trial
        assert not advice.proven_optimal, trial


def assert_exact_claims_are_true(trial):
    best = trial.advice.suggestions[0]
    if trial.advice.proven_optimal:
        assert float(trial.player.value(best.probe)[0]) == pytest.approx(trial.player.best()[0]), (
            trial
        )
    for each in trial.advice.suggestions:
        if each.outlook and each.outlook.basis is not Basis.ESTIMATE:
            aim = trial.shown(each.outlook)[0]
            most = float(trial.player.value(each.probe)[0])
            assert aim <= most + 1e-9 * (1 + most), trial
            assert each.outlook.basis is Basis.ACHIEVABLE or aim == pytest.approx(most), trial


def assert_last_probe_is_exact(trial):
    if trial.notebook.probes_left != 1:
        return
    player = trial.player
    best = trial.advice.suggestions[0]
    assert float(player.value(best.probe)[0]) == pytest.approx(player.best()[0]), trial
    for each in trial.advice.suggestions:
        aim, length = trial.shown(each.outlook)
        is_hidden = aim is None and each.outlook.basis is Basis.ESTIMATE
        assert (1 if is_hidden else aim, length) == pytest.approx(player.value(each.probe)), trial
    for probe, each in trial.grades.items():
        assert each.reward == pytest.approx(player.reward(probe), abs=1e-9), (trial, probe)


def assert_useless_probes_earn_nothing(trial):
    for probe, each in trial.grades.items():
        assert each.reward == 0 or not trial.player.is_useless(probe), (trial, probe)


def mirror_images(known):
    """Give the pairs of probes that a renaming and a reordering which keep every row exchange."""
    board = known.first
    rules = board.game.rules
    if board.constraints or board.possible or not rules.is_symmetric:
        return
    orders = itertools.permutations(range(rules.length))
    orders = orders if rules.feedback_rule.may_move_positions else [range(rules.length)]
    for order, names in itertools.product(
        orders, itertools.permutations(range(rules.alphabet_size))
    ):
        images = {p: tuple(names[p[i]] for i in order) for p in [*known.probes, *known.played]}
        if all(images[probe] == probe for probe in known.played):
            yield from images.items()


def assert_mirror_images_are_equal(trial):
    pairs = set(mirror_images(trial.known))
    for advice in trial.advice, trial.by_strategy:
        outlooks = {each.probe: each.outlook for each in advice.suggestions}
        for one, other in pairs:
            if one in outlooks and other in outlooks:
                assert outlooks[one] == outlooks[other], (trial, one, other)
    for one, other in pairs:
        if one in trial.grades:
            figures = [(trial.grades[p].reward, trial.grades[p].grade.regret) for p in (one, other)]
            assert figures[0] == pytest.approx(figures[1]), (trial, one, other)


def assert_runners_up_are_no_better(trial):
    outlooks = [each.outlook for each in trial.advice.suggestions if each.outlook]
    for better, worse in itertools.pairwise(outlooks):
        for name in ["expected_score" if trial.player.scoring else "win_chance", "expected_probes"]:
            ours, theirs = getattr(better, name), getattr(worse, name)
            if name == "win_chance":
                ours, theirs = (1 if each is None else each for each in (ours, theirs))
            if name == "expected_probes":
                assert ours <= theirs * (1 + 1e-11), trial
            elif ours is not None and theirs is not None:
                assert ours >= theirs * (1 - 1e-11), trial
                if ours > theirs:
                    break


LAWS = [
    assert_legal,
    assert_exact_claims_are_true,
    assert_useless_probes_earn_nothing,
    assert_runners_up_are_no_better,
]
LAWS_OF_WHOLE_POOLS = [assert_last_probe_is_exact, assert_mirror_images_are_equal]
"""These hold where the figures are not those of a sample."""


def errors_of(trial):
    """Measure an estimate against the truth, in probes, in chance and in reward."""
    best = trial.advice.suggestions[0]
    if not best.outlook or best.outlook.basis is not Basis.ESTIMATE or not trial.grades:
        return {}
    player = trial.player
    by_wins = ExactPlayer(trial.known, by_wins=True)
    chance = best.outlook.win_chance
    errors = {
        "expected probes": abs(best.outlook.expected_probes + player.value(best.probe)[1]),
        "probes lost by the choice": max(player.best()[1] - player.value(best.probe)[1], 0),
        "reward of the choice, below 1": 1 - player.reward(best.probe),
        "reward": fmean(abs(g.reward - player.reward(p)) for p, g in trial.grades.items()),
    }
    if chance is not None:
        errors["chance of a win"] = abs(chance - by_wins.value(best.probe)[0])
    return errors
