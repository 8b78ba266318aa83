"""The steps and puzzles of games of words, which reason about letters and use the list last."""

import itertools
import random
import re
from collections import Counter

import numpy as np
import pytest

from nextprobe_solver import Solver
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.questions.puzzle_words import UnlistedRivals
from support.boards import Board
from support.checked_steps import LIST, checked_sizes, every_cell, keeping_to, without_words
from support.knowledge import Knowledge, Noted, shown_by
from support.params import USUAL, params_with
from support.random_feedback import random_feedback
from support.seeds import TIMES
from support.varied_games import CATALOG, with_marks

PLACES = ["first", "second", "third", "fourth"]
PLACE = f"(?:{'|'.join(PLACES)})"
COPIES = {"once": 1, "twice": 2, "3 times": 3, "4 times": 4}
COPY = rf"(?:(?:a )?{PLACE} )?\d"
RULES = [
    "shows that",
    "and nowhere else",
    "only once",
    "repeats no",
    "place left for it",
    "They need",
    "namely",
    "can count",
    "has in place",
    "shows that the secret has",
    "out of place",
    "That leaves only",
]


def random_words(rng, is_custom=False):
    """Give a notebook of true rows, with a list so long that letters have much to say."""
    length, size = rng.choice([(3, 4), (3, 6), (4, 4), (4, 5)])
    is_distinct = rng.random() < 0.2
    codes = itertools.product(range(size), repeat=length)
    codes = [code for code in codes if not is_distinct or len(set(code)) == length]
    secrets = rng.sample(codes, 20)
    kind = rng.choice(["marks", "marks", "counts", "counts", "total", "in-place-only"])
    kind = "custom" if is_custom else kind
    fields = {
        "length": length,
        "alphabet": [*map(str, range(size))],
        "feedback_kind": kind,
        "distinct_secret_symbols": is_distinct,
        "words": {"secrets": ["".join(map(str, code)) for code in secrets], "extra_probes": []},
    }
    if kind == "custom":
        fields["custom_feedback"] = random_feedback(rng)
        kind = Knowledge(fields).kind
    doubt = rng.choice([0, 0, 0, 0.2])
    rows = [
        Noted(probe, tuple("?" if rng.random() < doubt else each for each in shown), False)
        for probe in rng.sample(secrets[1:], rng.randint(1, 5))
        for shown in [shown_by(kind, secrets[0], probe)]
    ]
    return Knowledge(fields, rows)


def places_in(text):
    return [PLACES.index(place) for place in re.findall(PLACE, text)]


def copies_in(text):
    """Read "1 and a second 2" as symbols, each with the number of its earlier copies."""
    return [(int(copy[-1]), sum(places_in(copy))) for copy in re.findall(COPY, text)]


def false_claims(reason, code):
    """Read a reason's claims as a player would, and give those that the code belies."""
    places = f"{PLACE}(?:(?:, | and | or ){PLACE})*"
    for found in re.finditer(rf"(\d) is (not )?({places})( and nowhere else)?", reason):
        own = {place for place, symbol in enumerate(code) if symbol == int(found[1])}
        named = set(places_in(found[3]))
        is_true = own.isdisjoint(named) if found[2] else own == named if found[4] else own >= named
        yield from [found[0]] * (not is_true)
    often = f"(?: (exactly|at least|at most) ({'|'.join(COPIES)}))?"
    for found in re.finditer(rf"(\d) is in the secret{often}(?:, but not ({places}))?", reason):
        extra = code.count(int(found[1])) - COPIES.get(found[3], 1)
        is_true = {"exactly": extra == 0, "at most": extra <= 0}.get(found[2], extra >= 0)
        is_there = any(code[place] == int(found[1]) for place in places_in(found[4] or ""))
        yield from [found[0]] * (is_there or not is_true)
    copies = f"{COPY}(?:(?:, | and | or ){COPY}(?! is))*"
    for found in re.finditer(rf"(there is no|secret has) ({copies})", reason):
        has = [code.count(symbol) > earlier for symbol, earlier in copies_in(found[2])]
        yield from [found[0]] * (any(has) if found[1] == "there is no" else not all(has))
    for found in re.finditer(rf"secret has [^.]*exactly (\d) of ({copies})", reason):
        has = [code.count(symbol) > earlier for symbol, earlier in copies_in(found[2])]
        yield from [found[0]] * (sum(has) != int(found[1]))


def test_every_step_but_the_last_and_each_of_its_claims_holds_of_any_string():
    rules_seen = Counter()
    for seed in range(-20 * TIMES, 150 * TIMES):
        rng = random.Random(seed)
        known = random_words(rng, is_custom=seed < 0)
        steps = Solver(CATALOG).deduce_facts(known.notebook, explain=True).steps
        checked_sizes(known, steps)
        strings = without_words(known)
        left = every_cell(known)
        for step in steps:
            rows = None if LIST.search(step.reason) else known.indices(step.rows, ())
            fitting = keeping_to(left, strings.candidates(rows))
            for code in rng.choices(fitting, k=8):
                assert not list(false_claims(step.reason, code)), (known, step.reason, code)
            left -= set(step.ruled_out)
            rules_seen.update(rule for rule in RULES if rule in step.reason)
    assert set(rules_seen) == set(RULES)


def test_what_false_marks_rule_out_holds_of_any_string():
    tried = 0
    for seed in range(60 * TIMES):
        rng = random.Random(seed)
        fields = with_marks(rng, random_words(rng, seed % 6 == 0).fields) | {
            "lies": {"marks_per_row": 1}
        }
        empty = Board(fields)
        secret, *probes = rng.sample(empty.secrets, 5)
        liar = np.random.default_rng(seed)
        shown = {probe: str(empty.game.rules.shown(secret, probe, liar)) for probe in probes}
        rows = [Noted(probe, tuple(text[: len(probe)]), False) for probe, text in shown.items()]
        known = Board(fields, rows)
        steps = Solver(CATALOG).deduce_facts(known.notebook, explain=True).steps
        checked_sizes(known, steps)
        tried += sum(step.reason.startswith("Whichever") and len(step.rows) == 2 for step in steps)
    assert tried > 10


def reasons(game, rows, solver=None, **more):
    notebook = CATALOG.notebook(game, rows, **more)
    facts = (solver or Solver(CATALOG)).deduce_facts(notebook, explain=True)
    return [step.reason for step in facts.steps]


def listing(*words):
    return CATALOG.game("wordle", rules={"words": {"secrets": list(words)}})


def test_marks_are_read_as_a_player_reads_them():
    game = listing("plant", "dight", "eerie", "cloak", "nasty", "until")
    assert reasons(game, ["dight=BBBBG", "cloak=BGBYB", "nasty=YYBYB"]) == [
        "Row 1 (DIGHT) shows that T is fifth, and there is no D, I, G or H.",
        "Row 2 (CLOAK) shows that L is second; A is in the word, but not fourth; "
        "and there is no C, O or K.",
        "Row 3 (NASTY) shows that N is in the word, but not first; "
        "T is not fourth; and there is no S or Y.",
        "So far the word is _ L _ _ T, with A and N still to place. "
        "Of the listed words, only PLANT fits all that.",
    ]


def test_repeated_letters_are_counted_and_a_letter_takes_the_only_place_left():
    steps = reasons(listing("sweep", "eerie", "sheet"), ["eerie=YYBBB", "sheet=GBGGB"])
    assert steps[0] == (
        "Row 1 (EERIE) shows that E is in the word exactly twice, but not first, second or fifth; "
        "and there is no R or I."
    )
    steps = reasons(listing("sweep", "eerie"), ["eerie=YYBBB"])
    assert steps[1] == (
        "The word has E twice (row 1), and the only places left for it are the third and fourth."
    )


@pytest.mark.parametrize(
    ("name", "rows", "ending"),
    [
        ("nerdle", ["8-11+9=6=YBBBYBYY", "8*8/64=1=YYYBYYYB"], "true equations, only 6+4*8=38"),
        ("primel", ["86117=YYBGB", "34253=BBBBG"], "primes, only 68813"),
    ],
)
def test_the_last_step_says_what_the_list_holds(name, rows, ending):
    assert reasons(CATALOG.game(name), rows)[-1].endswith(f"Of the {ending} fits all that.")


def test_false_marks_are_tried_in_turn():
    steps = reasons(CATALOG.game("fibble"), ["mites=GYBYB", "stood=YBBBB"])
    assert steps[0] == "Whichever marks of row 1 (MITES) are false, the first letter is not S or T."
    assert steps[1].startswith(
        "Whichever marks of row 1 (MITES) and row 2 (STOOD) are false, there is no T"
    )


def test_a_constraint_and_a_win_need_no_list():
    game = listing("plant", "slant", "crane")
    steps = reasons(game, ["crane=BBGGB"], constraints=["p1 == P"])
    assert "constraint 1 (p1 == P)" in steps[1]
    assert [bool(LIST.search(reason)) for reason in steps] == [False, False, True]
    assert reasons(game, ["plant=GGGGG"]) == ["Row 1 (PLANT) won the game, so it is the word."]


def test_the_last_step_is_reached_when_the_letters_use_up_their_work():
    solver = Solver(CATALOG, params=params_with(steps={"letter_share": 0}))
    steps = reasons(listing("plant", "crane", "moist"), ["crane=BBGGB"], solver)
    assert steps == ["Of the listed words, only PLANT fits row 1."]


@pytest.mark.parametrize("name", ["wordle", "word-guess", "word500", "jotto"])
def test_a_guessed_puzzle_has_familiar_rows_and_a_plausible_answer(name):
    game = CATALOG.game(name)
    classes = game.rules.words.classes
    puzzles = Solver(CATALOG).generate_puzzles(game, count=10, seed=422).puzzles
    answers = np.array([puzzle.secret for puzzle in puzzles], np.uint8)
    rows = np.array([row.probe for each in puzzles for row in each.notebook.rows], np.uint8)
    assert len(answers) == 10
    assert classes.are_plausible(answers).all()
    assert classes.are_familiar(rows).all()
    assert not classes.are_offensive(np.concatenate([answers, rows])).any()


def test_a_puzzle_is_dropped_if_the_other_strings_that_fit_look_much_like_words():
    game = CATALOG.game("wordle")
    rivals = UnlistedRivals(game.rules, game.rules.words, Stop())

    def weights(params):
        puzzles = Solver(CATALOG, params=params).generate_puzzles(game, count=10).puzzles
        return [rivals.weight(each.notebook, each.secret) for each in puzzles]

    unweighed = weights(params_with(puzzles={"max_weighed_length": 0}))
    assert max(weights(USUAL)) <= USUAL.puzzles.max_unlisted_rivals < max(unweighed)
    only_pluck = CATALOG.notebook(game, ["truck=BBGGG", "prowl=GBBBY"])
    assert rivals.weight(only_pluck, tuple(map(game.rules.alphabet.index, "PLUCK"))) == 0


def test_an_offensive_word_of_a_known_list_is_never_set_or_named():
    guessed = CATALOG.game("wordle")
    offensive = [guessed.text(code) for code in guessed.rules.words.classes.offensive]
    harmless = ["PLANT", "CRANE", "MOIST", "DOUGH", "WHISK", "BERRY", "FUNGI", "CLOAK"]
    game = listing(*offensive, *harmless)
    puzzles = Solver(CATALOG).generate_puzzles(game, count=10).puzzles
    shown = [code for each in puzzles for code in (each.secret, *dict(each.notebook.rows))]
    assert len(puzzles) == 10
    assert {game.text(code) for code in shown} <= set(harmless)
    [reason] = reasons(game, [])
    assert f"{len(offensive) + len(harmless)} fit, such as BERRY, CLOAK and CRANE." in reason


@pytest.mark.parametrize("name", ["wordle", "nerdle"])
@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_wordle_and_nerdle_have_puzzles_of_each_difficulty(name, difficulty):
    solver = Solver(CATALOG)
    wanted = {"min_difficulty": difficulty, "max_difficulty": difficulty}
    [puzzle] = solver.generate_puzzles(CATALOG.game(name), **wanted).puzzles
    steps = solver.deduce_facts(puzzle.notebook, explain=True).steps
    assert max(len(step.rows) for step in steps) == puzzle.difficulty == difficulty
    assert not any(LIST.search(step.reason) for step in steps[:-1])


@pytest.mark.parametrize(
    ("name", "least", "why"),
    [
        ("wordle", 6, "none so hard, as its puzzles have at most 5 rows"),
        ("mastermind", 7, "few or none so hard, as hardly any of 200 tries"),
    ],
)
def test_a_difficulty_out_of_reach_is_answered_without_a_long_search(name, least, why):
    found = Solver(CATALOG).generate_puzzles(CATALOG.game(name), min_difficulty=least)
    assert (found.puzzles, found.cut_short) == ((), False)
    assert why in found.warnings[-1]
