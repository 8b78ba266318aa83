import random
from dataclasses import replace

import numpy as np
import pytest

from nextprobe_solver import (
    Catalog,
    Engine,
    Fault,
    FeedbackKind,
    Game,
    Notebook,
    NotebookState,
    Row,
    Rules,
    Solver,
    Status,
    Stop,
    Verdict,
)
from nextprobe_solver.engines import choose_engine
from nextprobe_solver.feedback import FEEDBACK_RULES
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.model.pool import CandidatePool
from nextprobe_solver.questions import check as checking
from nextprobe_solver.questions.conflicts import conflict_message
from nextprobe_solver.questions.status import state_of
from nextprobe_solver.questions.wording import why_impossible
from support.params import params_with
from support.random_feedback import with_kind
from support.random_games import (
    all_secrets,
    alphabet,
    faulty_feedbacks,
    naive_candidates,
    random_code,
    random_rows,
    random_rules,
    random_secret,
)
from support.seeds import TIMES

CATALOG = Catalog()
WORDS = {"words": {"secrets": ["wedge", "elder", "those"], "extra_probes": ["dodge", "error"]}}
ENGINES = pytest.mark.parametrize("engine", [Engine.CP_SAT, Engine.TABLE])


def context_of(stop=None, params=None):
    return Solver(CATALOG, params=params)._context(stop)


def check(notebook, secret=None, engine=None, stop=None, params=None):
    found = choose_engine(notebook.rules, Stop(), engine).candidates(notebook.clues)
    status = Status(state_of(context_of(), notebook, found), "As surveyed.")
    secret = read_code(notebook.game, secret) if isinstance(secret, str) else secret
    return checking.Checker(context_of(stop, params), notebook, found, status, secret).run()


def notebook_of(name, rows, rules=None, **words):
    return CATALOG.notebook(CATALOG.game(name, rules=rules), rows.split(), lenient=True, **words)


def repairs_of(answer):
    return {repair.row: " ".join(map(str, repair.feedbacks)) for repair in answer.repairs}


def naive_repairs(rules, rows):
    for index, (probe, _) in enumerate(rows):
        secrets = naive_candidates(rules, rows[:index] + rows[index + 1 :])
        if feedbacks := {rules.feedback(each, probe) for each in secrets}:
            yield index + 1, tuple(sorted(feedbacks))


def naive_explains(rules, rows, variant):
    return any(
        all(rules.feedback_rule.faulty_feedback(variant, secret, p) == f for p, f in rows)
        for secret in all_secrets(rules)
    )


@ENGINES
@pytest.mark.parametrize("kind", FeedbackKind)
def test_conflicts_are_minimal_and_repairs_complete(kind, engine):
    rng, conflicts = random.Random(kind), 0
    games = (30 if engine is Engine.TABLE else 12) * TIMES
    for _ in range(games):
        rules = with_kind(rng, random_rules(rng, 64), kind)
        rows = random_rows(rng, rules, rng.randint(2, 6), rng.randint(1, 2))
        answer = check(Notebook(Game(rules), rows), engine=engine)
        assert not answer.status.warnings
        if candidates := naive_candidates(rules, rows):
            assert (answer.witness, answer.unique) == (candidates[0], len(candidates) == 1)
            assert answer.conflict_rows == answer.repairs == answer.suspected_faults == ()
            continue
        conflicts += 1
        assert (answer.verdict, answer.witness) == (Verdict.INVALID, None)
        conflict = [rows[number - 1] for number in answer.conflict_rows]
        assert not naive_candidates(rules, conflict)
        for index in range(len(conflict)):
            assert naive_candidates(rules, conflict[:index] + conflict[index + 1 :])
        assert [(r.row, r.feedbacks) for r in answer.repairs] == list(naive_repairs(rules, rows))
    assert conflicts > games / 2


@ENGINES
@pytest.mark.parametrize("kind", [FeedbackKind.COUNTS, FeedbackKind.MARKS, FeedbackKind.TOTAL])
def test_each_variant_is_found_exactly_where_it_explains_the_rows(kind, engine):
    rng, seen = random.Random(kind), set()
    variants = [
        variant for fault in Fault for variant in FEEDBACK_RULES[kind].variants.get(fault, ())
    ]
    for faulty in variants * 2:
        rules = with_kind(rng, random_rules(rng, 100), kind)
        secret, probes = random_secret(rng, rules), [random_code(rng, rules) for _ in range(6)]
        rows = [
            Row(probe, FEEDBACK_RULES[kind].faulty_feedback(faulty, secret, probe))
            for probe in probes
        ]
        rows = [row for row in rows if (row.feedback.elsewhere or 0) >= 0]  # As in a notebook.
        for variant in variants:
            explains = choose_engine(rules, Stop(), engine).explains(rows, variant)
            assert explains == naive_explains(rules, rows, variant)
            seen.add((variant, explains))
    assert len(seen) == 2 * len(variants)


def test_a_row_that_is_called_impossible_is():
    rng, called = random.Random(0), 0
    for _ in range(500):
        rules = random_rules(rng, 100)
        rows = random_rows(rng, rules, 1, 1)
        if why_impossible(rules, rows[0]):
            called += 1
            assert not naive_candidates(rules, rows)
    assert called > 50


@ENGINES
def test_no_solutions_comes_with_a_reason(engine):
    notebook = notebook_of("codebreaker-hard", "BYGPR=0,5 PRBGY=1,0")
    answer = check(notebook, engine=engine)
    assert answer.conflict_rows == (1, 2)
    assert repairs_of(answer) == {1: "0,1 1,0", 2: "0,5 1,4 2,3 3,2 5,0"}
    message = (
        "Rows 1 and 2 cannot both be right. "
        "If row 1 is, row 2 could be 0,5 or 1,4 or 2,3 or 3,2 or 5,0."
    )
    offer = "To go on with one wrong row allowed, set lies.max_wrong_rows to 1."
    assert conflict_message(context_of(), notebook) == f"{message} {offer}"
    assert answer.status.message.startswith(f"{message} If row 2 is, row 1 could be 0,1 or 1,0.")


@ENGINES
def test_an_innocent_row_is_not_blamed(engine):
    notebook = notebook_of("mastermind", "0011=0,0 2345=1,1 0123=3,0")
    assert check(notebook, engine=engine).conflict_rows == (1, 3)
    assert conflict_message(context_of(), notebook).startswith(
        "Rows 1 and 3 cannot both be right. If"
    )


@pytest.mark.parametrize(
    ("name", "rows", "reason"),
    [
        ("mastermind", "0011=1,1 0123=3,1", "nowhere else to go"),
        ("mastermind", "0011=1,1 0123=3,3", "counts 6 symbols, and a code has only 4"),
        ("mastermind", "0011=1,1 2222=1,1", "every position plays 2"),
        ("mastermind", "0011=1,1 0001=0,4", "no secret gives that feedback"),
        ("codebreaker", "RGBY=1,1 RRGG=1,2", "at most 2, not 3"),
        ("wordle", "trade=BBBBB geese=BBYBB", "E is marked absent and then present"),
    ],
)
def test_a_row_that_is_impossible_alone_says_why(name, rows, reason):
    notebook = notebook_of(name, rows)
    answer = check(notebook)
    assert (answer.status.state, answer.conflict_rows) == (NotebookState.CONTRADICTORY, (2,))
    assert reason in conflict_message(context_of(), notebook)
    assert reason in answer.status.message


@pytest.mark.parametrize(
    ("name", "rules", "rows", "secret", "message"),
    [
        ("mastermind", None, "0123=4,0 0000=1,0", None, "Row 2 follows the win in row 1."),
        ("mastermind", None, "0000=1,0 " * 11, None, "Row 11 passes the limit of 10 probes."),
        ("bulls-and-cows", None, "0012=1,1", None, "Row 1 breaks the rules: 0012 repeats 0"),
        ("mastermind", {"probe_rule": "consistent"}, "0000=0,0 0111=1,0", None, "with row 1"),
        ("wordle", WORDS, "xxxxx=BBBBB", None, "XXXXX is not in the word list"),
        ("wordle", WORDS, "", "dodge", "DODGE is not among the listed secrets"),
        ("codebreaker", None, "", "RRGB", "The secret RRGB repeats R"),
    ],
)
def test_a_breach_of_the_rules_is_invalid_but_no_conflict(name, rules, rows, secret, message):
    answer = check(notebook_of(name, rows, rules), secret)
    assert (answer.verdict, answer.conflict_rows, answer.mismatches) == (Verdict.INVALID, (), ())
    assert message in answer.status.message


@pytest.mark.parametrize(
    ("name", "row", "secret", "expected", "fault"),
    [
        ("mastermind", "1122=1,3", "1234", "1,1", Fault.DUPLICATES_OVERCOUNTED),
        ("mastermind", "0100=2,1", "0012", "1,2", Fault.COUNTS_SWAPPED),
        ("mastermind", "0100=1,3", "0012", "1,2", Fault.ELSEWHERE_INCLUDES_IN_PLACE),
        ("wordle", "dodge=YBGGG", "wedge", "BBGGG", Fault.PRESENT_BEFORE_CORRECT),
        ("wordle", "error=GYYBG", "elder", "GBBBG", Fault.DUPLICATES_OVERCOUNTED),
        ("wordle", "speed=BBBYY", "abide", "BBYBY", Fault.PRESENT_ON_LAST_COPY),
        ("mastermind", "1100=0,2", "0011", "0,4", Fault.SYMBOL_COUNTED_ONCE),
        ("wordle", "toxic=GGYBB", "today", "GGBBB", Fault.MARKER_IS_A_SYMBOL),
    ],
)
def test_a_secret_shows_the_wrong_row_and_the_fault(name, row, secret, expected, fault):
    answer = check(notebook_of(name, row), secret)
    assert answer.verdict is Verdict.INVALID
    assert [(each.row, str(each.expected)) for each in answer.mismatches] == [(1, expected)]
    assert fault in answer.suspected_faults
    assert f"should get {expected}, not" in answer.status.message


@pytest.mark.parametrize(
    ("name", "row", "secret"),
    [("wordle", "geese=BBBGG", "those"), ("wordle", "trade=BBBBB", "xyzzy")],
)
def test_right_rows_raise_no_suspicion(name, row, secret):
    answer = check(notebook_of(name, row), secret)
    assert (answer.verdict, answer.suspected_faults) == (Verdict.VALID, ())


def test_rows_that_need_two_variants_show_no_fault():
    notebook = notebook_of("mastermind", "1122=1,3 1122=1,2")
    assert check(notebook, "1234").suspected_faults == ()


@pytest.mark.parametrize("fault", FEEDBACK_RULES[FeedbackKind.COUNTS].variants)
def test_a_fault_is_found_without_the_secret_where_nothing_can_be_listed(fault):
    rng, rules = random.Random(0), Rules(8, alphabet(8))
    secret, probes = random_secret(rng, rules), [random_code(rng, rules) for _ in range(30)]
    rows = [Row(p, faulty_feedbacks(fault, rules.feedback_kind, secret, p)[-1]) for p in probes]
    assert check(Notebook(Game(rules), tuple(rows))).suspected_faults == (fault,)


@ENGINES
def test_a_known_list_is_a_rule(engine):
    answer = check(notebook_of("wordle", "dodge=GGGGG", WORDS), engine=engine)
    assert (answer.status.state, answer.verdict) == (NotebookState.SOLVED, Verdict.INVALID)
    assert answer.conflict_rows == (1,)
    assert repairs_of(answer) == {1: "BBGBY BYBBG BBGGG"}
    assert "no listed secret" in answer.status.message


def test_a_list_whose_secrets_are_all_rejected_blames_no_row():
    notebook = notebook_of("wordle", "dodge=BBGGG", WORDS, rejected_words=WORDS["words"]["secrets"])
    answer = check(notebook)
    assert (answer.verdict, answer.conflict_rows, answer.repairs) == (Verdict.INVALID, (), ())


def test_a_guessed_dictionary_is_no_rule():
    answer = check(notebook_of("wordle", "qxzjv=GGGBB"))
    assert (answer.status.state, answer.verdict) == (NotebookState.NOT_IN_WORD_LIST, Verdict.VALID)
    assert (answer.conflict_rows, list(repairs_of(answer))) == ((), [1])
    assert check(notebook_of("wordle", "qxzjv=GGGBB trade=GBBBB")).conflict_rows == (1, 2)


@ENGINES
def test_a_stop_leaves_a_true_conflict_and_says_what_is_unfinished(engine):
    stop = Stop()
    stop.set()
    answer = check(notebook_of("mastermind", "0011=0,0 2345=1,1 0123=3,0"), None, engine, stop)
    assert (answer.verdict, answer.conflict_rows) == (Verdict.INVALID, (1, 2, 3))
    assert answer.status.cut_short
    assert "minimal" in answer.status.warnings[0]
    assert "repair" in answer.status.warnings[1]


@ENGINES
def test_too_many_feedbacks_are_cut_with_a_warning(engine):
    def check_with(most):
        params = params_with(check={"max_repair_feedbacks": most})
        return check(notebook_of("mastermind", "0123=3,1"), engine=engine, params=params)

    answer = check_with(13)
    assert len(answer.repairs[0].feedbacks) == 13
    assert answer.status.warnings == ("The budget ran out before every repair was found.",)
    assert not check_with(14).status.warnings


def test_a_secret_settles_what_the_search_could_not():
    notebook = notebook_of("mastermind", "0011=1,1")
    nothing = CandidatePool(np.empty((0, 4), np.uint8), None, Engine.CP_SAT, False, False)
    status = Status(NotebookState.UNDECIDED, "")
    assert (
        checking.Checker(context_of(), notebook, nothing, status, None).run().verdict
        is Verdict.UNDECIDED
    )
    answer = checking.Checker(context_of(), notebook, nothing, status, (0, 1, 2, 3)).run()
    assert (answer.verdict, answer.witness, answer.unique) == (Verdict.VALID, (0, 1, 2, 3), False)


def test_a_message_stays_short_however_many_rows_are_wrong():
    answer = check(notebook_of("bulls-and-cows", "0012=1,1 " * 256), "5678")
    assert len(answer.mismatches) == 256
    assert len(answer.status.message) < 600


def test_one_false_row_is_found_among_many_where_nothing_can_be_listed():
    rng, rules = random.Random(0), Rules(8, alphabet(8))
    *rows, (probe, truth) = random_rows(rng, rules, 80)
    false = Row(probe, replace(truth, elsewhere=abs(truth.elsewhere - 1)))
    notebook = Notebook(Game(rules), (*rows, false))
    answer = check(notebook)
    assert (repairs_of(answer), answer.status.warnings) == ({80: str(truth)}, ())
    assert " and 80 cannot " in conflict_message(context_of(), notebook)


def test_the_witness_is_the_likeliest_candidate():
    solver = Solver()
    words = {"secrets": ["fight", "light", "might", "night"], "weights": [1, 2, 3, 9]}
    game = solver.catalog.game("wordle", rules={"words": words})
    check = solver.check_notebook(solver.catalog.notebook(game, ["night=BGGGG"]))
    assert (game.text(check.witness), check.unique) == ("MIGHT", False)
