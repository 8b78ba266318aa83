"""Counts of plausible secrets, and the chance of each part, beside a plain count."""

from collections import Counter

import numpy as np
import pytest

from nextprobe_solver import Effort, Order, Solver

SOLVER = Solver()
CATALOG = SOLVER.catalog


def chances_and_plausible(board):
    page = SOLVER.list_candidates(board, page_size=1_000, order=Order.LIKELIEST)
    assert not page.has_more
    are_plausible = board.rules.word_classes.are_plausible(np.array(page.candidates, np.uint8))
    assert page.plausible_count == are_plausible.sum()
    assert page.status.message.startswith(f"{page.plausible_count} plausible secret")
    return list(zip(page.candidates, page.chances, are_plausible.tolist(), strict=True))


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        ("wordle", ["crane=BBBBB", "sloth=YBYYB"]),
        ("word-guess", ["crane=BBBBB", "sloth=YBYYB"]),
        ("dordle", ["crane=BBBBB/BYBBG", "sloth=YBYYB/BBYBB"]),
        ("fibble", ["crane=BBGBB", "sloth=YBYYG", "pudgy=BBBYB"]),
    ],
)
def test_each_part_has_its_chance_and_its_plausible_secrets(game, rows):
    notebook = CATALOG.notebook(CATALOG.game(game), rows)
    advice = SOLVER.suggest_probe(notebook, include_parts=True, effort=Effort.QUICK)
    [best] = advice.suggestions
    totals = []
    for number, board in enumerate(notebook.each_board, 1):
        chances = Counter()
        plausible = Counter()
        candidates = chances_and_plausible(board)
        for secret, chance, is_plausible in candidates:
            true = board.rules.feedback(secret, best.probe)
            is_lie = board.rules.false_marks and secret != best.probe
            shown = list(board.rules.liar.lies_about(best.probe, true)) if is_lie else [true]
            for feedback in shown:
                key = feedback.marks, secret == best.probe
                chances[key] += chance / len(shown)
                plausible[key] += is_plausible
        own = [part for part in best.parts if part.board in (0, number)]
        keys = [
            (p.feedback.marks, p.feedback.in_place == 5 and p.feedback.won is not False)
            for p in own
        ]
        assert [part.chance for part in own] == pytest.approx([chances[key] for key in keys])
        assert [part.plausible_count for part in own] == [plausible[key] for key in keys]
        assert sum(part.chance for part in own) == pytest.approx(1)
        totals.append(sum(is_plausible for *_, is_plausible in candidates))
    assert advice.plausible_count == np.prod(totals)
    assert [board.plausible_count for board in advice.boards] == totals[: len(notebook.boards)]
    assert best.most_plausible_left == max(part.plausible_count for part in best.parts)


def test_a_review_counts_plausible_secrets_from_about_three_thousand_down_to_one():
    notebook = CATALOG.notebook(CATALOG.game("wordle"), ["crane", "sloth", "moist"], secret="moist")
    rows = SOLVER.review_notebook(notebook, effort=Effort.QUICK).rows
    assert 2_700 < rows[0].plausible_before < 3_300
    assert [row.plausible_after for row in rows[:2]] == [row.plausible_before for row in rows[1:]]
    assert rows[2].plausible_before < 10 < rows[2].candidates_before.value
    assert rows[2].plausible_after == 1


def test_a_game_with_a_known_list_has_chances_but_no_plausible_counts(word_game):
    game = word_game("abc abd bcd", weights=[2, 1, 1], length=3)
    advice = SOLVER.suggest_probe(CATALOG.notebook(game), include_parts=True)
    assert advice.plausible_count is None
    parts = advice.suggestions[0].parts
    assert [(part.chance, part.plausible_count) for part in parts] == [
        (0.25, None),
        (0.25, None),
        (0.5, None),
    ]
