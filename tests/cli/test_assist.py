import io
import re

import pytest

from nextprobe import Memory

MOTHFOLIO = "mothfolio --round 2"
WORDS = "word-guess --effort quick --memory memory.json"


@pytest.fixture
def assist(cli, monkeypatch):
    def assist(line, *typed):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
        return cli(f"assist {line}")

    return assist


def screens(result):
    """What was printed at the start, and after each change."""
    return [screen.strip() for screen in result.out.split("\n\n")[1:]]


def suggested(screen):
    return re.search(r"^Play (\w+)", screen, re.MULTILINE)[1]


def test_feedback_alone_answers_the_suggestion(assist, cli):
    first, second = screens(assist(MOTHFOLIO, "1 black, 1 white"))
    expected = cli(f"suggest {MOTHFOLIO} {suggested(first)}=1,1").out.split("\n\n")[0]
    assert second == f"Round 2\n1. {suggested(first)}=1 black, 1 white\n{expected}"


def test_undo_goes_back_through_typed_and_given_rows(assist):
    result = assist(f"{MOTHFOLIO} 0012=1,1", "0333=1,0", "undo", "UNDO", "undo")
    given, added, back, empty = screens(result)
    assert "2. 0333=1,0" in added
    assert back == given
    assert "256 candidates" in empty
    assert result.err == "nextprobe: error: there is nothing to undo\n"


@pytest.mark.parametrize(
    ("typo", "why"),
    [
        ("1;x", "not this game's feedback"),
        ("0013", "for another probe write PROBE=FEEDBACK"),
        ("0015=1,1", "unknown symbol '5'"),
        ("2B", "can mean"),
        ("3,1", "Nothing was changed"),
        ("0012=0,0", "Nothing was changed"),
        ("fix 1 3,1", "Nothing was changed"),
        ("fix 2 1,1", "no row 2"),
        ("fix one", "fix N FEEDBACK"),
        ("reject", "word"),
    ],
)
def test_a_typo_or_a_contradiction_explains_itself_and_loses_nothing(assist, typo, why):
    result = assist(MOTHFOLIO, "0012=1,1", typo, "1,0", "undo", "undo")
    assert result.out == assist(MOTHFOLIO, "0012=1,1", "1,0", "undo", "undo").out
    assert why in result.err
    assert (result.status, result.err.count("\n")) == (0, 1)


def test_a_row_may_be_pasted_in_any_form_and_then_mended(assist):
    plain = screens(assist(MOTHFOLIO, "0002=1,1", "fix 1 1,0", "fix 1 0012=2,1"))
    pasted = screens(assist(MOTHFOLIO, "0002 1,1", "fix 1 B", "fix 1 0012 -> BBW"))
    assert [each.split("\n")[2:] for each in pasted] == [each.split("\n")[2:] for each in plain]
    assert [each.split("\n")[1] for each in pasted[1:]] == [
        "1. 0002 1,1",
        "1. 0002=B",
        "1. 0012 -> BBW",
    ]


def test_fix_mends_an_earlier_row_and_keeps_the_later_ones(assist):
    wrong = f"{MOTHFOLIO} 0011=0,0 0123=3,0"
    assert assist(wrong).status == 1
    mended = assist(wrong, "fix 1 1,1")
    assert screens(mended)[-1:] == screens(assist(f"{MOTHFOLIO} 0011=1,1 0123=3,0"))
    assert mended.status == 0


def test_next_follows_a_win_into_the_next_stage(assist):
    result = assist(MOTHFOLIO, "4,0", "1,1", "next")
    _, won, fresh = screens(result)
    assert "Solved in 1 probe" in won
    assert "no probe is suggested" in result.err
    assert fresh.startswith("Round 3\n625 candidates")


def test_a_server_advises_alike(assist, server):
    typed = "1,1", "oops", "help", "undo"
    assert assist(f"codebreaker --server {server.address}", *typed) == assist("codebreaker", *typed)


def test_an_operators_game_is_assisted(assist, games_dir):
    assert "Play TH" in assist(f"coins --games {games_dir}", "HT=0,2").out


def test_a_memory_keeps_rejections_and_probes_but_not_what_was_taken_back(assist):
    typed = "reject", "reject xylem, fjord", "undo", "crame=BBBBB", "undo", "crane=BBGBG"
    result = assist(WORDS, *typed, "crank=GGGGB")
    first, second, *_ = map(suggested, screens(result))
    assert first != second
    assert Memory("memory.json").recall("word-guess") == ((first.lower(),), ("crane",))
    assert result.err.count("dictionary is guessed") == 1
    assert suggested(assist(WORDS).out) != first


def test_constraints_and_unknown_counts_hold_until_the_next_secret(assist, cli):
    result = assist(f"{MOTHFOLIO} --where 'p1 != 0'", "0012=1,?", "where sum == 5", "next")
    *_, known, fresh = screens(result)
    expected = cli(f"suggest {MOTHFOLIO} 0012=1,? --where 'p1 != 0' --where 'sum == 5'").out
    notes = "Round 2\nConstraint 1: p1 != 0\nConstraint 2: sum == 5\n1. 0012=1,?\n"
    assert known == notes + expected.split("\n\n")[0]
    assert fresh.startswith("Round 3\n625 candidates")


def test_a_constraint_of_the_command_line_can_be_undone(assist):
    assert "256 candidates" in screens(assist(f"{MOTHFOLIO} --where 'p1 > 9'", "undo"))[-1]


def test_a_contradiction_can_be_kept_with_a_wrong_row_allowed(assist):
    rows = f"{MOTHFOLIO} 0011=0,0 0123=3,0"
    expected = screens(assist(f"{rows} --max-wrong-rows 1"))
    typed = assist(f"{MOTHFOLIO} 0011=0,0", "0123=3,0", "doubt", "undo")
    assert "one wrong row allowed, type doubt" in typed.err
    before, kept, undone = screens(typed)
    assert ([kept], undone) == (expected, before)
    offered, kept = screens(assist(rows, "doubt"))
    assert ("type doubt" in offered, [kept]) == (True, expected)


def test_no_wrong_row_is_offered_under_a_probe_rule_or_with_no_contradiction(assist):
    result = assist(f"{MOTHFOLIO} --probe-rule consistent 0011=0,0", "doubt", "0123=3,0", "doubt")
    assert "type doubt" not in result.err
    assert result.err.count("there is no contradiction that") == 2


def test_an_equation_keeps_its_equals_sign(assist):
    typed = "BBBYYB", "fix 1 YBBYYB", "undo", "12/4=3", "12/6=2=GBGBGG"
    result = assist("mini-nerdle", *typed)
    _, answered, fixed, _, last = screens(result)
    assert answered.startswith("1. 4*7=28=BBBYYB\n")
    assert fixed.startswith("1. 4*7=28=YBBYYB\n")
    assert "has no feedback" in result.err
    assert "2. 12/6=2=GBGBGG\n" in last
