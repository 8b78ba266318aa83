import random
from dataclasses import replace

import numpy as np
import pytest

from nextprobe_solver import (
    Catalog,
    Feedback,
    FeedbackKind,
    InputError,
    Mark,
    Rules,
)
from nextprobe_solver.formats.notation import read_code, read_feedback
from support.random_feedback import random_feedback

COUNTS = Rules(4, tuple("012345"))
IN_PLACE = Rules(4, tuple("012345"), FeedbackKind.IN_PLACE_ONLY)
MARKS = Rules(5, tuple("ABCDEF"), FeedbackKind.MARKS)
GYBBG = Feedback.from_marks(map(Mark, [2, 1, 0, 0, 2]))


@pytest.mark.parametrize(
    "value",
    [
        *["RGBY", "rgby", "R G B Y", "red, green, blue, yellow", " RG BY\n", "R-G-B-Y"],
        *['["R", "G", "B", "Y"]', "Red g BLUE y", [0, 1, 2, 3], np.arange(4, dtype=np.uint8)],
    ],
)
def test_codebreaker_probes(catalog, value):
    assert read_code(catalog.game("codebreaker"), value) == (0, 1, 2, 3)


@pytest.mark.parametrize("text", ["0012", "0 0 1 2", "[0,0,1,2]", "Star Star Moon Leaf"])
def test_mothfolio_probes(catalog, text):
    assert read_code(catalog.game("mothfolio", 1), text) == (0, 0, 1, 2)


def test_black_is_k_and_never_b(catalog):
    hard = catalog.game("codebreaker-hard")
    assert hard.text(read_code(hard, "black blue white B K")) == "KBWBK"
    with pytest.raises(InputError, match=r"unknown symbol 'BLACK'; use R \(red\), G"):
        read_code(catalog.game("codebreaker"), "black red red red")


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("001", "'001' has 3 symbols, but the game's length is 4"),
        ("", "has 0 symbols"),
        ("0014", r"unknown symbol '4'; use 0 \(Star\), .* 3 \(Drop\)\. "),
        ("Sun Star Star Star", "unknown symbol 'SUN'"),
        ("0 -1 2 3", "unknown symbol '-1'"),
        ([0, 0, 4, 0], "position 3 .* 4 is not a whole number from 0 to 3"),
        ([0, 0, 0, -1], "position 4"),
        ([0, True, 0, 0], "position 2"),
        ([0, 0, 0], "has 3 symbols"),
        (1234, "not a list of symbols"),
        ("0" * 5000, "the limit is 2,048"),
    ],
)
def test_bad_codes(catalog, value, message):
    with pytest.raises(InputError, match=message):
        read_code(catalog.game("mothfolio", 1), value)


def test_long_names_need_separators_unless_there_is_one_reading(catalog):
    game = catalog.game(rules={"length": 4, "alphabet_size": 12})
    assert read_code(game, "10 1 1 2") == (10, 1, 1, 2)
    assert read_code(game, "1011") == (1, 0, 1, 1)
    with pytest.raises(InputError, match="separate symbols with spaces"):
        read_code(game, "10112")


def test_punctuation_may_be_a_symbol(catalog):
    game = catalog.game(rules={"length": 5, "alphabet": list("123-/=")})
    assert catalog.notebook(game, ["3-1=2 = 1,2"]).rows == (((2, 3, 0, 5, 1), Feedback(1, 2)),)


@pytest.mark.parametrize(
    "value",
    [
        *["1,2", "1 2", "1/2", "1B2W", "1 black 2 white", "2 white, 1 black", "1A2B", "2b1a"],
        *[
            "(1, 2)",
            "1-2",
            "1B-2W",
            "1 bull and 2 cows",
            "1B 2C",
            "black: 1, white: 2",
            "\uff11\uff0c\uff12",
        ],
        *["1 in place, 2 elsewhere", (1, 2), Feedback(1, 2)],
    ],
)
def test_counts(value):
    assert read_feedback(COUNTS, value) == Feedback(1, 2)


@pytest.mark.parametrize(("text", "counts"), [("2 black", "2,0"), ("2W", "0,2"), ("0B", "0,0")])
def test_a_lone_label_with_one_reading(text, counts):
    assert str(read_feedback(COUNTS, text)) == counts


@pytest.mark.parametrize("text", ["3,1", "3,3", "9,0"])
def test_impossible_counts_are_well_formed(text):
    assert str(read_feedback(COUNTS, text)) == text


@pytest.mark.parametrize("value", ["1", "1A", "1 black", 1, [1], Feedback(1)])
def test_one_count(value):
    assert read_feedback(IN_PLACE, value) == Feedback(1)


@pytest.mark.parametrize(
    "value",
    [
        *["GYBBG", "gyxxg", "GY--G", "21002", "correct present absent absent correct", "G Y B B G"],
        *["🟩🟪⬛⬛🟩"],
        *["🟩🟨⬛⬜🟩", "🟧🟦⬜⬜🟧", "🟩🟨⬛\ufe0f⬜\ufe0f🟩", "🟧🟦⬜\ufe0e⬜\ufe0f🟧", "gy..g"],
        *["green, yellow, grey, gray, green", "[2, 1, 0, 0, 2]", [2, 1, 0, 0, 2], GYBBG],
    ],
)
def test_marks(value):
    assert read_feedback(MARKS, value) == GYBBG


@pytest.mark.parametrize(
    ("rules", "value", "message"),
    [
        (
            COUNTS,
            "2B",
            "2 in place and 0 elsewhere or 0 in place and 2 elsewhere; write 2,0 or 0,2",
        ),
        (COUNTS, " ", "is empty"),
        (COUNTS, "-1,2", "-1 is not a whole number from 0"),
        (COUNTS, "1 -2", "-2 is not a whole number from 0"),
        (COUNTS, Feedback(1, -1), "-1 is not a whole number from 0"),
        (COUNTS, "9" * 900 + ",0", "a huge number"),
        *[(COUNTS, value, "two counts") for value in ["1", "12", "1,2,0", "1.2", "1B2B", "1A2W"]],
        *[(COUNTS, value, "two counts") for value in ["GYBB", "1B2", 1, Feedback(1), GYBBG]],
        *[(IN_PLACE, value, "one count") for value in ["1,0", "1W", Feedback(1, 0)]],
        *[(MARKS, value, "5 marks, each G") for value in ["GYBBZ", "GY002", "🟩🟧⬜⬜🟩"]],
        (MARKS, Feedback(1, 2), "5 marks, each G"),
        (MARKS, "GYBB", "has 4 marks, but the game's length is 5"),
        (MARKS, [2, 1, 0, 0, 3], "3 is not a whole number from 0 to 2"),
        (MARKS, Feedback(1, marks=GYBBG.marks), "do not go with GYBBG"),
    ],
)
def test_bad_feedback(rules, value, message):
    with pytest.raises(InputError, match=message):
        read_feedback(rules, value)


def test_whatever_is_written_reads_back(catalog):
    rng = random.Random(2)
    names = [*"aB7ßÄ-,=/[]^\\'🔴", "10", "1", "0", "Red", "a-b", "x,y"]
    for _ in range(300):
        alphabet, length = rng.sample(names, rng.randint(1, 8)), rng.randint(1, 6)
        kind = rng.choice(list(FeedbackKind))
        rules = {"length": length, "alphabet": alphabet, "feedback_kind": kind}
        if kind == "custom":
            rules["custom_feedback"] = random_feedback(rng)
        game = catalog.game(rules=rules)
        secret, probe = (tuple(rng.choices(range(len(alphabet)), k=length)) for _ in range(2))
        feedback = game.rules.feedback(secret, probe)
        notebook = catalog.notebook(game, [f"{game.text(probe)}={feedback}"])
        assert notebook.rows == ((probe, feedback),)


@pytest.mark.parametrize("name", ["mothfolio", "codebreaker", "word-guess", "mastermind"])
def test_a_games_action_is_read_as_its_probe(name):
    game = Catalog().game(name)
    probe = (3, 0, 2, 1, 3)[: game.rules.length]
    assert read_code(game, f" {game.action(probe)}\n") == probe


def test_a_symbol_of_a_later_round_points_to_the_round():
    with pytest.raises(
        InputError, match=r"symbol '4'; .* change after round 2, so check the round"
    ):
        read_code(Catalog().game("mothfolio", 1), "0045")


@pytest.mark.parametrize(
    "template", ['{"word":$json_word,"shown":"$text"}', "$text $json_symbols", "$text, say $text!"]
)
def test_an_action_with_two_placeholders(catalog, template):
    game = replace(catalog.game("codebreaker"), action_template=template)
    assert read_code(game, game.action((0, 1, 2, 3))) == (0, 1, 2, 3)
