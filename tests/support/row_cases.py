"""Rows as people bring them. Each case is a game, its rules, the row in plain notation, and forms.

The secret of each case is listed or few, so that the candidates show how the row was read.
"""

from typing import NamedTuple


class Case(NamedTuple):
    game: str
    rules: dict
    rows: list
    expected: str
    """The rows in plain notation, parted by spaces; or words of the message that refuses them."""

    def __str__(self):
        return ascii(self.rows)[:60]

    @property
    def board(self):
        return 3 if "boards" in self.rules else None


_WORDS = """crane irate trace moist caner cream cedar ruder rumba prose brine erase guess slate
those shale racer cable robin horse purse dries"""
WORDS = {"words": {"secrets": _WORDS.split()}}
FALLOUT = WORDS | {"feedback_kind": "in-place-only"}
BOARDS = WORDS | {"boards": 3}
SLACK = ":black_large_square::large_yellow_square::white_large_square::black_large_square:"


def _cases(game, rules, expected, *forms, before=()):
    plain = " ".join([*before, expected])
    return [Case(game, rules, [*before, form], plain) for form in forms]


READ = [
    *_cases(
        "wordle",
        WORDS,
        "slate=BBGBG",
        *["slate bbgbg", "SLATE: --G-G", "slate - bbgbg", "1. slate => 00202", "slate⬛⬛🟩⬛🟩"],
        *[["slate", [0, 0, 2, 0, 2]], {"word": "slate", "marks": [0, 0, 2, 0, 2]}],
        {"probe": {"text": "slate"}, "feedback": {"marks": [3, 3, 1, 3, 1]}},
        {"text": "slate bbgbg"},
    ),
    *_cases(
        "wordle",
        WORDS,
        "crane=BYBBG",
        f"crane {SLACK}:large_green_square:",
        f"{SLACK.replace('large_yellow', 'yellow')}:green_square: ||crane||",
        f"crane:{SLACK.replace('yellow', 'blue')}:large_orange_square:",
        f"crane={SLACK.replace('large_yellow', 'blue')}:orange_square:",
        *["⬛🟨⬛⬛🟩 CRANE", "⬛🟨⬛⬛🟩 ||CRANE||", "⬛\ufe0f🟨⬜\ufe0f⬛\ufe0f🟩 - **CRANE**"],
        *[{"guess": "crane", "feedback": "BYBBG"}, '{"guess": "crane", "feedback": "BYBBG"}'],
    ),
    # In the proto's numbers these marks would be present, correct, present, present, present.
    *_cases("wordle", WORDS, "caner=GYYYY", {"probe": "caner", "feedback": [2, 1, 1, 1, 1]}),
    *_cases("wordle", WORDS, "slate=BB?BG", "slate bb?bg", "⬛⬛❓⬛🟩 slate"),
    *_cases(
        "codebreaker",
        {},
        "RGBY=1,2",
        *["RGBY -> 1,2", "RGBY: 1 black, 2 white", "RGBY black=1 white=2", "guess RGBY 1B2W"],
        *[["RGBY", 1, 2], {"guess": "RGBY", "black": 1, "white": 2}],
    ),
    *_cases("codebreaker", {}, "RGBY=2,1", "RGBY=BBW", "R G B Y  B W B -", "RGBY ⚫⚫⚪"),
    *_cases("codebreaker", {}, "RGBY=1,?", "RGBY 1,?", ["RGBY", [1, "?"]]),
    *_cases("mastermind", {}, "0012=1,2", "0,0,1,2,1,2", "[0,0,1,2] 1 2", "0012 1,2,1"),
    *_cases(
        "nerdle",
        {},
        "52-34=18=BYBBBGYB",
        *["52-34=18 BPBBBGPB", "52-34=18=BPBBBGPB", "⬛🟪⬛⬛⬛🟩🟪⬛ 52-34=18"],
    ),
    *_cases("word500", WORDS, "crane=1,1", "crane 1,1,3", "crane=?,1,3", ["crane", [1, 1, 3]]),
    *_cases("wordle", FALLOUT, "crane=2", "crane 2/5", "CRANE=2/5 correct", "crane Likeness=2"),
    *_cases("jotto", WORDS, "crate=5,not-won", "crate 5,not-won", "crate: 5 not won"),
    *_cases(
        "wordle",
        BOARDS,
        "crane=BYBBG/-/GYYYY",
        "crane BYBBG/-/GYYYY",
        "⬛🟨⬛⬛🟩 / - / 🟩🟨🟨🟨🟨 ||crane||",
        {"guess": "crane", "feedback": ["BYBBG", None, "GYYYY"]},
        before=["moist=BBBBB/GGGGG/BBBBB"],
    ),
]

REFUSED = [
    Case("wordle", WORDS, ["⬛🟨⬛⬛🟩"], "a shared grid has no words"),
    Case("wordle", WORDS, ["⬛🟨⬛⬛🟩 CRAN"], "'CRAN' has 4 symbols"),
    Case("wordle", WORDS, ["crne bbgb"], "is not a row"),
    Case("wordle", WORDS, ["c r a n e"], "has no feedback"),
    Case("wordle", WORDS, [{"guess": "crane"}], "missing; give feedback"),
    Case("wordle", WORDS, ["crane :red_square:🟨⬛⬛🟩"], "is not this game's feedback"),
    Case("word500", WORDS, ["crane 1,1,2"], "they add up to 5"),
    Case("word500", WORDS, ["crane BBBBB"], "can mean that every letter is in place, or"),
    Case("wordle", FALLOUT, ["crane 2/6"], "one count"),
    Case("codebreaker", {}, ["RGBY 2B"], "write 2,0 or 0,2"),
    Case("mastermind", {}, ["1) 0 0 1 2 3 1 0"], "has 5 symbols"),
    Case(
        "",
        {"length": 2, "alphabet": ["1", "2", "black"], "feedback_kind": "in-place-only"},
        ["1) 2 black 1"],
        "can mean 1 2=1 or 2 black=1",
    ),
]
