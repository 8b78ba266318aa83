"""Locks, transcripts, observations and shared results as they come, through every front."""

import json
import re
from typing import NamedTuple

import pytest

from nextprobe import BadRequestError
from nextprobe_solver import InputError
from support.fronts import FRONTS, TEXT_FRONTS
from support.web import call_tool

_WORDS = """cloud stony bound found wound slate chump plumb stamp liner dough brood crowd fjord
crane plate moist trade"""
WORDS = {"words": {"secrets": _WORDS.split()}}
LOCK = {"length": 3, "alphabet_size": 10}


class Case(NamedTuple):
    game: str
    rules: dict
    rows: list
    plain: str
    """The same rows in plain notation; or words of the message that refuses them."""
    candidates: str = ""
    board: int | None = None


def squares(text):
    """Turns each word of G, Y, b and # alone into squares."""
    colours = str.maketrans("GYb#", "🟩🟨⬜⬛")
    return re.sub(r"(?<!\S)[GYb#]+(?!\S)", lambda found: found[0].translate(colours), text)


def letters(word, states, letter="letter", state="status"):
    return [{letter: a, state: b} for a, b in zip(word, states.split(), strict=True)]


def cloudy(*rows):
    return Case("wordle", WORDS, [*rows], "cloud=BBYYG stony=BBYGB", "BOUND FOUND WOUND")


def plumb(*rows):
    return Case("wordle", WORDS, [*rows], "slate=BGBBB chump=BBGGY", "PLUMB")


def quordle(*lines):
    plain = "slate=GGGGG/BBGYG/BBBBB/BGGGG crane=-/GGGGG/BBBGB/BBGBG plate=-/-/BBBBB/GGGGG"
    return Case("quordle", WORDS, [squares("\n".join(lines))], plain, "BOUND FOUND WOUND", 3)


SLATE = letters("SLATE", "absent correct absent absent absent")
CHUMP = letters("chump", "gray gray green green yellow", "char", "color")
TOP = ["GGGGG bbGYG", "##### GGGGG"]
BOTTOM = ["bbbbb bGGGG", "bbbGb bbGbG", "bbbbb GGGGG"]
PLAYED = ["SLATE", "CRANE", "PLATE"]

READ = {
    "a lock": Case(
        "",
        LOCK,
        [
            "593 - one digit is right and in the right spot",
            "148 - one digit is right but in the wrong spot",
            "217 - two digits are right but in the wrong spot",
            "904 - none of these digits is right",
            "738 - one digit is right but in the wrong spot",
        ],
        "593=1,0 148=0,1 217=0,2 904=0,0 738=0,1",
        "571",
    ),
    "two lines": cloudy("C L O U D\nX X Y Y G", "S T O N Y\nX X Y G X"),
    "two lines with labels": cloudy(
        "Word: C L O U D\nFeedback: X X Y Y G", "Guess: stony\r\nMarks: --YG-"
    ),
    "labels on one line": cloudy("Guess: cloud, Feedback: XXYYG", "- word=stony result=BBYGB"),
    "TextArena": cloudy(
        "[GAME] You submitted [cloud].\nFeedback:\nC L O U D\nX X Y Y G\nYou have 5 guesses left.\n"
        "[GAME] You submitted [stony].\nFeedback:\nS T O N Y\nX X Y G X\nYou have 4 guesses left."
    ),
    "signs beside letters": plumb(
        "SLATE -> S(x) L(✓) A(x) T(x) E(x)", "CHUMP -> C(x) H(x) U(✓) M(✓) P(-)"
    ),
    "colours beside letters": plumb(
        "S: gray, L: green, A: gray, T: gray, E: gray", "chump: C⬛ H⬛ U🟩 M🟩 P🟨"
    ),
    "marked letters below their word": plumb(
        "Guess 1: SLATE\nFeedback: S(x) L(✓) A(x) T(x) E(x)", "2. chump\nC(x) H(x) U(✓) M(✓) P(-)"
    ),
    "words with counts under a grid": cloudy(squares("##YYG\n##YG#\nCLOUD 1,275\nSTONY - 3 words")),
    "letters as objects": plumb(SLATE, {"guess": "chump", "feedback": CHUMP}),
    "letters as pairs, and in any order": plumb(
        [[*each.values()] for each in SLATE],
        {"result": [each | {"position": n} for n, each in enumerate(CHUMP)][::-1]},
    ),
    "strikes and balls": Case(
        "bulls-and-cows",
        {},
        ["1234 -> 0S 1B", "5670 -> 0S 3B", "3807 -> 1S 2B", "7091 -> 1 strike, 1 ball"],
        "1234=0,1 5670=0,3 3807=1,2 7091=1,1",
        "7305 7306 7503",
    ),
    "greens and yellows": Case(
        "word500",
        WORDS,
        ["stamp greens: 2, yellows: 0", {"guess": "slate", "greens": 1, "yellows": 1}],
        "stamp=2,0 slate=1,1",
        "STONY",
    ),
    "Fermi, Pico and Bagels": Case(
        "", LOCK, ["123 Fermi Pico", "456: Bagels", "132 Pico Pico"], "123=1,1 456=0,0 132=0,2"
    ),
    "solved boards blacked out": Case(
        "dordle",
        WORDS,
        [squares(x) for x in ("STAMP GGGGG bbbbb", "LINER ##### bbbbY", "DOUGH ##### YYbbb")],
        "stamp=GGGGG/BBBBB liner=-/BBBBY dough=-/YYBBB",
        "BROOD CROWD FJORD",
        2,
    ),
    "solved boards truly marked": Case(
        "dordle",
        WORDS,
        ["stamp=GGGGG/BBBBB", "slate=GBGYB/BBBBB"],
        "stamp=GGGGG/BBBBB slate=-/BBBBB",
        board=2,
    ),
    "Quordle's grid, with the words under it": quordle(
        *["🙂 Daily Quordle 1234", "1️⃣2️⃣", "🟥3️⃣", "m-w.com/games/quordle/"],
        *[*TOP, "", *BOTTOM, "", "Guesses: >!slate - crane - plate!<"],
    ),
    "Quordle's grid, with the words beside it": quordle(
        *(
            f"{marks} ||{word}||"
            for band in (TOP, BOTTOM)
            for marks, word in zip(band, PLAYED, strict=False)
        )
    ),
    "spoilers and counts": cloudy(squares("##YYG >!CLOUD!< 12"), squares("##YG# stony (3 left)")),
    "words under a grid": cloudy(squares("Wordle 900 3/6\n\n##YYG\n##YG#\n\n>!CLOUD!<\n>!STONY!<")),
    "the signs on Nerdle's keys": Case("nerdle", {}, ["7\xd78-6=50 YGYGBGGB"], "7*8-6=50=YGYGBGGB"),
    "a note with a line break": Case(
        "mastermind",
        {},
        ['guess,black,white,note\n0012,1,1,"first try\n\n# 3345,4,0"\n0345,1,2,"a ""b"" c"'],
        "0012=1,1 0345=1,2",
    ),
}

REFUSED = [
    Case("", LOCK, ["593 - at least one digit is right and well placed"], "'at' in"),
    Case("", LOCK, ["593 - two digits are right"], "write 2,0 or 0,2"),
    Case("wordle", WORDS, ["SLATE -> S(x) L(✓) A(x) T(x) S(x)"], "marks the symbols of SLATS"),
    Case("wordle", WORDS, ["S(-) L(✓) A(-) T(-) E(-)"], "can mean YGYYY or BGBBB"),
    Case("wordle", WORDS, [{"guess": "crane", "feedback": SLATE}], "given twice"),
    Case("wordle", WORDS, [squares("##YYG\n##YG#\nCLOUD")], "starts 1 probe, but line"),
    Case("dordle", WORDS, ["stamp=GGGGG/BBBBB", "slate=GBBBB/BBBBB"], "board 1 was solved in"),
    Case("codebreaker", {}, ["RGBYK=1,2"], "it fits the game codebreaker-hard"),
    Case("codebreaker", {}, [["RGBYK", "1,2"], "RGBY=0,2"], "it fits the game codebreaker-hard"),
    Case("wordle", WORDS, ["crane BBBBB/GBBBB"], "it fits the game dordle"),
    Case("nerdle", {"length": 7}, ["1+2+3=6=GGGGGGG"], "nerdle has its own list of secrets"),
    Case("nerdle", {"length": 6}, ["4*7=28=GGGGGG"], "or play mini-nerdle"),
]


@pytest.mark.parametrize("case", READ.values(), ids=READ)
def test_every_front_reads_it_as_the_plain_rows(fronts, catalog, case):
    game, rules, rows, plain, candidates, board = case
    read, expected = (
        catalog.notebook(catalog.game(game, None, rules), x) for x in (rows, plain.split())
    )
    assert [x.rows for x in read.each_board] == [x.rows for x in expected.each_board]
    found = fronts.candidates("library", game, rules, plain.split(), board).candidates
    assert found
    assert found == (candidates.split() or found)
    for front in [*FRONTS, *TEXT_FRONTS]:
        outcome = fronts.candidates(front, game, rules, rows, board)
        assert (outcome.candidates, outcome.error) == (found, None), front
    graded = fronts.graded(game, rules, rows)
    assert [each["probe"]["text"] for each in graded["grades"]] == [
        row.rpartition("=")[0].upper() for row in plain.split()
    ]


@pytest.mark.parametrize("case", REFUSED, ids=lambda case: case.plain)
def test_every_front_names_the_cause(fronts, case):
    for front in [*FRONTS, *TEXT_FRONTS]:
        error = fronts.candidates(front, case.game, case.rules, case.rows).error
        assert case.plain in (error or ""), front
    assert case.plain in fronts.graded(case.game, case.rules, case.rows)["error"]["message"]


@pytest.mark.parametrize("front", [*FRONTS, *TEXT_FRONTS])
def test_the_counts_that_a_sentence_gave_are_shown(fronts, front):
    rows = ["593=1,0", "217: two are correct, and one of them is well placed"]
    assert fronts.candidates(front, "", LOCK, rows).warnings == (
        "Row 2, 217, is read as 1 in place and 1 elsewhere.",
    )
    pair = fronts.candidates(front, "", LOCK, ["593=1,0", ["904", "nothing is correct"]])
    assert pair.warnings == ("Row 2, 904, is read as 0 in place and 0 elsewhere.",)


def test_a_solved_board_comes_back_empty(client):
    read = client.read_notebook("dordle", text="stamp GGGGG BBBBB\nliner BBBBB BBBBY")
    assert [each.text for each in read.rows[1].board_feedbacks] == ["", "BBBBY"]


@pytest.mark.parametrize("line", ["crane slate plate", "crane, slate, plate", "crane\nslate plate"])
def test_a_review_takes_several_probes_on_a_line(client, catalog, line):
    review = client.review_notebook("wordle", [line], rules=WORDS, secret="plate")
    assert [row.probe.text for row in review.rows] == ["CRANE", "SLATE", "PLATE"]
    with pytest.raises(InputError):
        catalog.notebook(catalog.game("wordle", None, WORDS), [line])


@pytest.mark.parametrize("line", ["crane bybbz", "crane=slate", "guess: bybbz"])
def test_a_mistyped_row_is_not_taken_for_probes(client, line):
    with pytest.raises(BadRequestError):
        client.review_notebook("wordle", [line], rules=WORDS, secret="plate")


def test_probes_that_look_like_pegs_stay_probes(client):
    rows = client.read_notebook("codebreaker", text="RRRR\nBBBB\nGGGG").rows
    assert [row.probe.text for row in rows] == ["RRRR", "BBBB", "GGGG"]


@pytest.mark.parametrize(
    ("tool", "given", "cure"),
    [
        ("suggest_probe", {"signal": 1}, "use round"),
        ("suggest_probe", {"difficulty": "hard"}, "use game, whose name has the level"),
        ("generate_puzzles", {"difficulty": 2}, "use min_difficulty"),
        ("suggest_probe", {"hard_mode": True}, 'use probe_rule: "reuse-hints"'),
        ("suggest_probe", {"rejectedWords": []}, "use rejected_words"),
        ("suggest_probe", {"constraint": []}, "use constraints"),
        ("list_candidates", {"limit": 3}, "use page_size"),
        ("list_candidates", {"effort": "quick"}, "leave it out, as only other tools"),
        ("suggest_probe", {"mood": 1}, "leave it out; list_games"),
    ],
)
def test_an_unknown_argument_gets_one_short_cure(fronts, tool, given, cure):
    answer = call_tool(fronts.server.http_address, tool, game="codebreaker", **given)
    message = answer["structuredContent"]["message"]
    assert message.startswith(f"{next(iter(given))!r} is not an argument; {cure}")
    assert len(message) < 100


def test_a_tool_takes_any_list_as_json_in_a_string_and_names_a_bad_line(fronts):
    def ask(**given):
        address = fronts.server.http_address
        return call_tool(address, "list_candidates", game="mastermind", **given)[
            "structuredContent"
        ]

    assert ask(rows="[]", possible_secrets=json.dumps(["0123"]))["candidates"] == ["0123"]
    assert ask(rows="0011=1,1\n001=1,1")["message"].startswith("rows: line 2: '001' has 3")
