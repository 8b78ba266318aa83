"""Proofs of books, beside an exhaustive search."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest

from nextprobe_solver import Game, InputError, Notebook, Rules
from nextprobe_solver.advice.books.book import verify
from nextprobe_solver.advice.books.building import Builder, check_buildable
from nextprobe_solver.advice.books.jobs import Runner, open_journal
from nextprobe_solver.advice.books.params import BookParams
from nextprobe_solver.advice.books.proving import Prover, check_provable
from nextprobe_solver.advice.books.reading import score_key_of
from support.naive_search import NaiveSearch
from support.random_games import all_probes, alphabet
from support.varied_games import CATALOG, varied_rules


@pytest.fixture
def runner():
    with ThreadPoolExecutor(2) as executor:
        yield Runner(executor)


def quiet(*_):
    pass


@pytest.mark.parametrize("few_openings", [0, 64])
def test_a_proof_from_any_opening_ends_with_the_best_book(few_openings, runner):
    bettered = 0
    for seed in range(60):
        rng = random.Random(f"proof {few_openings} {seed}")
        fields = varied_rules(rng, None) | {"max_probes": rng.choice([0, 2, 3, 4])}
        rules = CATALOG.game(rules=fields).rules
        try:
            check_buildable(rules, 1)
            check_provable(rules)
        except InputError:
            continue
        with open_journal(":memory:") as journal:
            first = Builder(rules, runner, journal, quiet).build(1, rng.choice(all_probes(rules)))
            prover = Prover(first, journal, BookParams(max_openings_by_parts=few_openings))
            prover.run(runner, quiet)
        verify(prover.book)
        naive = NaiveSearch(Notebook(Game(rules)))
        lost, played = (
            Fraction(each) / naive.total for each in min(map(naive.value, naive.probes))
        )
        aim, probes = score_key_of(prover.book)
        assert prover.is_proven
        assert aim == (-lost if naive.scoring else 1 - lost), seed
        assert naive.scoring or -probes == played, seed
        bettered += prover.book is not first
    assert bettered > 10


def test_a_proof_that_is_cut_again_and_again_keeps_a_true_bound_and_resumes(runner, tmp_path):
    rules, bounds, prover = Rules(4, alphabet(5)), [], None

    def cut():
        if next(jobs_left) == 0:
            raise TimeoutError

    with open_journal(tmp_path / "journal") as journal:
        poor = Builder(rules, runner, journal, quiet).build(1, (0, 0, 0, 0))
    while not (prover and prover.is_proven):
        jobs_left = iter(range(15, -1, -1))
        with open_journal(tmp_path / "journal") as journal:
            prover = Prover(poor, journal)
            assert not bounds or prover.least_mean * 625 == bounds[-1]
            with suppress(TimeoutError):
                prover.run(replace(runner, watch=cut), quiet)
        bounds.append(prover.least_mean * 625)
        assert len(bounds) < 100
    assert bounds == sorted(bounds)
    assert len(set(bounds)) > 3
    assert bounds[-1] == verify(prover.book).total_probes == 2_463
