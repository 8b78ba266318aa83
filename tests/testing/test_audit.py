import itertools
import random

import numpy as np
import pytest

from nextprobe_server.testing import WrongFeedbackError, audit_feedback
from nextprobe_server.testing.cases import smallest_cases
from nextprobe_solver import Catalog, Fault, InputError
from support import engines

COUNTS = {"length": 3, "alphabet": ["R", "G", "B", "Y"]}
MARKS = COUNTS | {"feedback_kind": "marks"}
WORDS = ["wedge", "dodge", "elder", "error", "those", "geese"]


@pytest.fixture(autouse=True)
def fewer_cases(monkeypatch):
    """Every pattern is still tried. The guide's and the plugin's tests keep the real numbers."""
    monkeypatch.setattr("nextprobe_server.testing.audit._SEEDED_CASES", 300)
    monkeypatch.setattr("nextprobe_server.testing.audit._DIAGNOSED_CASES", 1_000)


def failure(function, game=None, **options):
    with pytest.raises(WrongFeedbackError) as raised:
        audit_feedback(function, game, **options)
    return raised.value


def allowed_pairs(rules):
    codes = list(itertools.product(range(len(rules["alphabet"])), repeat=rules["length"]))
    secrets, probes = (
        [code for code in codes if not rules.get(flag) or len(set(code)) == len(code)]
        for flag in ("distinct_secret_symbols", "distinct_probe_symbols")
    )
    return list(itertools.product(secrets, probes))


@pytest.mark.parametrize(
    ("engine", "game", "faults"),
    [
        (engines.counts_every_guessed_copy, "codebreaker", [Fault.DUPLICATES_OVERCOUNTED]),
        (engines.counts_every_hidden_copy, "mothfolio", [Fault.DUPLICATES_OVERCOUNTED]),
        (engines.counts_in_one_pass, "mastermind", [Fault.PRESENT_BEFORE_CORRECT]),
        (engines.swapped, "bulls-and-cows", [Fault.COUNTS_SWAPPED]),
        (engines.forgets_to_subtract, "mothfolio", [Fault.ELSEWHERE_INCLUDES_IN_PLACE]),
        (engines.marks_every_copy, "wordle", [Fault.DUPLICATES_OVERCOUNTED]),
        (engines.marks_in_one_pass, "word-guess", [Fault.PRESENT_BEFORE_CORRECT]),
        (engines.counts_sets, "mastermind", [Fault.SYMBOL_COUNTED_ONCE]),
        (engines.marks_each_letter_once, "mini-nerdle", [Fault.SYMBOL_COUNTED_ONCE]),
        (engines.marks_from_the_right, "mini-nerdle", [Fault.PRESENT_ON_LAST_COPY]),
        (engines.counts_with_marker(0), "mastermind", [Fault.MARKER_IS_A_SYMBOL]),
        (engines.pegs_by_position, "codebreaker", [Fault.PEGS_IN_POSITION_ORDER]),
        (lambda *codes: (engines.right_counts(*codes)[0], 0), "mastermind", []),
    ],
)
def test_names_the_fault(engine, game, faults):
    error = failure(engine, game)
    assert list(error.faults) == faults
    assert (f"The fault {faults[0]}" if faults else "none of the known faults") in str(error)


def test_a_right_function_passes_every_pattern():
    audit = audit_feedback(engines.right_counts, "mastermind")
    assert (audit.is_exhaustive, audit.takes) == (True, "symbols")
    assert audit.cases > 4111  # The partitions of eight positions into six sets or fewer.


@pytest.mark.parametrize("distinct_probes", [False, True])
@pytest.mark.parametrize("distinct_secrets", [False, True])
def test_the_cases_are_every_allowed_pair_up_to_relabelling(distinct_secrets, distinct_probes):
    flags = {"distinct_secret_symbols": distinct_secrets, "distinct_probe_symbols": distinct_probes}

    def pattern(secret, probe):
        seen = list(dict.fromkeys(secret + probe))
        return len(seen), (tuple(map(seen.index, secret)), tuple(map(seen.index, probe)))

    patterns = sorted({pattern(*pair) for pair in allowed_pairs(COUNTS | flags)})
    expected = [pair for _, pair in patterns]
    rules = Catalog().game(rules=COUNTS | flags).rules
    assert smallest_cases(rules, len(expected)) == (expected, True)
    assert smallest_cases(rules, len(expected) - 1) == (expected[:-1], False)


@pytest.mark.parametrize(
    ("engine", "rules"),
    [
        (engines.counts_every_guessed_copy, COUNTS),
        (engines.counts_every_guessed_copy, COUNTS | {"distinct_secret_symbols": True}),
        (engines.counts_every_hidden_copy, COUNTS | {"distinct_probe_symbols": True}),
        (engines.counts_in_one_pass, COUNTS),
        (engines.swapped, COUNTS),
        (engines.marks_every_copy, MARKS),
        (engines.marks_in_one_pass, MARKS),
        (engines.marks_from_the_right, MARKS),
    ],
)
def test_the_counterexample_is_smallest_by_brute_force(engine, rules):
    right = engines.right_marks if "feedback_kind" in rules else engines.right_counts
    wrong = [pair for pair in allowed_pairs(rules) if list(engine(*pair)) != list(right(*pair))]
    error = failure(engine, rules=rules)
    assert (error.secret, error.probe) == min(wrong, key=lambda p: (len({*p[0], *p[1]}), p))
    assert error.is_smallest


def test_a_fault_that_the_rules_hide_is_no_failure():
    assert audit_feedback(engines.counts_every_guessed_copy, "bulls-and-cows").is_exhaustive
    assert audit_feedback(engines.counts_every_hidden_copy, "codebreaker").is_exhaustive


def test_a_word_list_gives_only_its_words():
    def listed_only(secret, guess):
        assert {secret.lower(), guess.lower()} <= set(WORDS)
        return engines.right_marks(secret, guess)

    assert audit_feedback(listed_only, "wordle", words=iter(WORDS)).cases == 36
    error = failure(engines.marks_in_one_pass, "wordle", words=WORDS[:2])
    assert "secret DODGE and the probe WEDGE, the right feedback is BBGGG" in str(error)
    assert str(error.actual) == "BYGGG"  # The first E takes the one that the last matches.


def test_a_guessed_dictionary_is_not_held_against_a_function():
    game = Catalog().game("wordle", rules={"length": 4})
    assert audit_feedback(engines.right_marks, game).is_exhaustive


def test_finds_and_shrinks_a_fault_in_one_symbol():
    def six_slots(secret, guess):
        return engines.right_counts([[0, 1, 2, 3, 4, 5][peg] for peg in secret], guess)

    error = failure(six_slots, rules={"length": 2, "alphabet_size": 7})
    assert (error.secret, error.probe, error.actual) == ((6, 6), (6, 6), None)
    assert isinstance(error.__cause__, IndexError)
    assert "six_slots([6, 6], [6, 6]) raised IndexError" in str(error)
    assert "that was found" in str(error)


def test_a_board_too_large_to_exhaust(monkeypatch):
    monkeypatch.setattr("nextprobe_server.testing.audit._ORDERED_POSITIONS", 9_000)

    def needs_five_symbols(secret, guess):
        return (0, 0) if len(set(secret)) > 4 else engines.right_counts(secret, guess)

    error = failure(needs_five_symbols, rules={"length": 9, "alphabet_size": 8})
    assert len({*error.secret, *error.probe}) == 5
    assert not error.is_smallest


def test_says_when_the_arguments_are_swapped():
    def guess_first(guess, secret):
        return engines.right_marks(secret, guess)

    assert "pass probe_first=True" in str(failure(guess_first, rules=MARKS))
    assert audit_feedback(guess_first, None, rules=MARKS, probe_first=True).is_exhaustive
    error = failure(lambda guess, secret: engines.marks_every_copy(secret, guess), rules=MARKS)
    assert "swapped (probe_first=True), it has the fault duplicates-overcounted" in str(error)


def test_a_fault_that_swapping_would_hide_gets_no_hint_to_swap():
    rules = COUNTS | {"distinct_secret_symbols": True}
    faulty = engines.counts_every_guessed_copy
    assert "probe_first" not in str(failure(faulty, rules=rules))
    assert "probe_first" not in str(failure(lambda a, b: faulty(a, b), rules=rules))
    assert "probe_first" in str(failure(lambda guess, code: faulty(guess, code), rules=rules))

    def marks_the_secret(secret, guess):
        return engines.right_marks(guess, secret)

    assert "probe_first" not in str(failure(marks_the_secret, rules=MARKS))
    assert "probe_first" in str(failure(lambda a, b: marks_the_secret(a, b), rules=MARKS))


@pytest.mark.parametrize(
    "engine",
    [
        engines.pegs_by_position,
        lambda secret, guess: engines.pegs_by_position(guess, secret),
        lambda *codes: engines.right_marks(*codes).translate(str.maketrans("GYB", "BW-")),
    ],
)
def test_pegs_that_give_positions_away(engine):
    error = failure(engine, rules=COUNTS)
    assert (error.faults, error.actual) == ((Fault.PEGS_IN_POSITION_ORDER,), error.expected)
    assert "The order of the pegs tells the player which positions" in str(error)


@pytest.mark.parametrize(
    "arrange", [list.sort, lambda p: p.sort(reverse=True), random.Random(0).shuffle]
)
def test_sorted_or_shuffled_pegs_pass(arrange):
    def engine(secret, guess):
        arrange(pegs := engines.pegs_by_position(secret, guess))
        return pegs

    assert audit_feedback(engine, None, rules=COUNTS).is_exhaustive


def test_an_engine_on_the_integers_from_one():
    def engine(secret, guess):
        return engines.counts_with_marker(0)([peg + 0 for peg in secret], guess)

    def joins_text(secret, guess):
        return engines.right_counts(str(secret)[:3], str(guess)[:3])

    for alphabet in range(1, 7), list("123456"), np.arange(1, 7):
        rules = {"length": 3, "alphabet": alphabet}
        assert audit_feedback(engine, "mastermind", rules=rules).takes == "numbers"
    assert audit_feedback(joins_text, "mastermind", rules=rules).takes == "text"
    assert "marker is the symbol 6" in str(failure(engines.counts_with_marker(6), rules=rules))
    hint = 'pass rules={"alphabet": range(1, 7)}'
    assert hint in str(failure(engine, "mastermind", rules={"length": 3}))


def test_a_marker_that_only_one_word_of_many_holds():
    words = ["".join(word) for word in itertools.product("abcdefghijk", repeat=4)] + ["aaaz"]
    error = failure(engines.marks_with_marker("Z"), "wordle", rules={"length": 4}, words=words)
    assert "The marker is the symbol Z." in str(error)


def test_an_engine_on_arrays():
    def engine(secret, guess):
        black = (secret == guess).sum()
        common = np.minimum(*(np.bincount(code, minlength=4) for code in (secret, guess))).sum()
        return np.array([black, common - black])

    assert audit_feedback(engine, None, rules=COUNTS).takes == "array"


def test_a_function_that_changes_its_lists():
    def crosses_out(secret, guess):
        counts = engines.right_counts(secret, guess)
        secret[0] = guess[0] = None
        return counts

    assert audit_feedback(crosses_out, None, rules=COUNTS).takes == "names"


def test_a_form_that_hides_a_fault_is_not_preferred():
    def zero_is_crossed_out(secret, guess):
        return engines.right_counts([peg or "gone" for peg in secret], guess)

    error = failure(zero_is_crossed_out, rules={"length": 2, "alphabet_size": 3})
    assert "zero_is_crossed_out([0, 0], [0, 0]) returned (0, 0)" in str(error)


def test_finds_or_hints_at_the_form_of_a_code():
    def colours(secret, guess):
        order = ["red", "green", "blue", "yellow", "orange", "purple"]
        return engines.right_counts([*map(order.index, secret)], [*map(order.index, guess)])

    def lowers_the_guess(secret, guess):
        return engines.right_marks(secret, guess.lower())

    assert audit_feedback(colours, "codebreaker", rules={"length": 2}).takes == "long-names"
    assert "pass takes='lowercase'" in str(failure(lowers_the_guess, rules=MARKS))
    assert audit_feedback(lowers_the_guess, None, rules=MARKS, takes="lowercase").is_exhaustive


def test_a_missing_answer_is_a_wrong_one():
    def forgets_to_return(secret, guess):
        return None if secret == guess else engines.right_counts(secret, guess)

    assert "returned None" in str(failure(forgets_to_return, rules=COUNTS))


def test_a_generator_of_marks():
    assert audit_feedback(lambda *codes: iter(engines.right_marks(*codes)), None, rules=MARKS).cases


@pytest.mark.parametrize("digits", ["012", "120", "321"])
def test_refuses_marks_that_are_numbered_otherwise(digits):
    def numbered(secret, guess):
        return [int(digits["GYB".index(mark)]) for mark in engines.right_marks(secret, guess)]

    with pytest.raises(InputError, match="0, 1 and 2 in that order"):
        audit_feedback(numbered, None, rules=MARKS)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("wordle", engines.right_marks), {}, "function: 'wordle' is not a function"),
        ((engines.right_marks, "wordel"), {}, "there is no game 'wordel'"),
        ((engines.right_marks, "wordle"), {"takes": "ints"}, "takes: 'ints' is none of text"),
        ((engines.right_marks, "wordle"), {"words": []}, "at least one word"),
        ((engines.right_marks, "wordle"), {"words": "list.txt"}, "at least one word"),
        ((lambda *_: "2B", "mastermind"), {}, r"can mean .* in the result of function\(\[0"),
    ],
)
def test_bad_input(arguments, options, message):
    with pytest.raises(InputError, match=message):
        audit_feedback(*arguments, **options)
