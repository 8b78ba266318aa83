"""Lock puzzles in sentences. Each is read right or refused, and none is misread."""

import random

import pytest

from nextprobe_solver import InputError, Solver

CLUES = [("593", (1, 0)), ("148", (0, 1)), ("217", (0, 2)), ("904", (0, 0)), ("517", (1, 2))]
"""These leave 571."""

# Each puzzle is the shape of its lines, and then a sentence for each of the clues.
PUZZLES = [
    "{} - {}|one digit is right and in the right spot|one digit is right but in the wrong spot"
    "|two digits are right but in the wrong spot|none of these digits is right"
    "|three digits are right, and one of them is in the right spot",
    "{}: {}.|One number is correct and well placed|One number is correct but wrongly placed"
    "|Two numbers are correct but wrongly placed|Nothing is correct"
    "|All three numbers are correct, but only one is well placed",
    "{} -> {}|1 digit correct, right position|1 digit correct, wrong position"
    "|2 digits correct, wrong positions|0 digits correct|3 digits correct, 1 in position",
    "{}- {}|one correct digit in its place|one correct digit out of place"
    "|two correct digits, both out of place|no correct digits"
    "|one correct digit in its place and two out of place",
    "{}={}|A single digit is right, and it is correctly placed"
    "|A digit is right, but it is misplaced"
    "|Two are right, but they are misplaced|All are wrong"
    "|One is correctly placed, two are misplaced",
    "[{}] {}!|Exactly one digit is in the code and in the correct place"
    "|Exactly one digit is in the code but not in the correct place"
    "|Two digits are in the code, neither in the correct place|No digit is in the code"
    "|Every digit is in the code, one in the correct place",
    "{} \u2013 {}|One is right & well-placed|One is right, but isn't well-placed"
    "|Two are right, but aren\u2019t well-placed|Everything is wrong"
    "|Three are right: one is well-placed and the others are not",
    "{}\t{}|ONE RIGHT NUMBER IN THE RIGHT SLOT|ONE RIGHT NUMBER IN THE WRONG SLOT"
    "|TWO RIGHT NUMBERS IN THE WRONG SLOTS|NO RIGHT NUMBERS"
    "|ONE RIGHT NUMBER IN THE RIGHT SLOT, TWO RIGHT NUMBERS IN THE WRONG SLOTS",
    "• {} {}|just one is correct and its position is correct"
    "|just one is correct but its position is wrong|two are correct but their positions are wrong"
    "|none are correct|all are correct but two of them are in the wrong position",
    "{}\u2014{}|One digit is right and in place; the rest are wrong"
    "|One digit is right but elsewhere; the rest are wrong"
    "|Two digits are right but elsewhere; the other is wrong|All three digits are incorrect"
    "|Two digits are right but elsewhere; another is in place",
    "{}\n{}|One digit is correct and properly positioned|One digit is correct, yet badly positioned"
    "|Two digits are correct, yet badly positioned|None of the digits are correct"
    "|Three digits are correct, one of which is properly positioned",
    "{};{}|there is one correct number, placed correctly"
    "|there is one correct number, placed wrongly"
    "|there are two correct numbers, placed wrongly|there are no correct numbers"
    "|there are three correct numbers, one placed correctly and two placed wrongly",
    "{1}: **{0}**|one right, one in place|one right, none in place|two right, none in place"
    "|none right|three right, one in place",
    "{} ({})|You have one digit right, in the right location"
    "|You have one digit right, in a different location"
    "|You have two digits right, in different locations|You have no digits right"
    "|You have three digits right, with one in the right location",
    "Hint: {}, {}|one digit appears in the combination at the right place"
    "|one digit appears in the combination at the wrong place"
    "|two digits appear in the combination at the wrong places"
    "|every digit is absent|all digits appear in the combination, 1 at the right place",
    "{} {}|One number is correct and well placed|One number is correct but wrong placed"
    "|Two numbers are correct but wrong placed|Nothing is correct"
    "|One is correct and well placed, and there are also two misplaced",
]
NOT_READ = [
    "{} {}|one digit is right, I think",
    "{} - {}|at least one digit is right and in the right spot",
    "{} - {}|the first digit is right and in the right spot",
    "{} - {}|one digit is in the right spot",
    "{} - {}|one digit is right",
    "{} - {}|une chiffre is right and in the right spot",
    "{} - {}|one or two digits are right and in the right spot",
]


def puzzle(text):
    shape, *sentences = text.split("|")
    lines = (shape.format(p, x) for (p, _), x in zip(CLUES, sentences, strict=False))
    return "Crack the code\n\n" + "\n".join(lines) + "\n\nWhat is the code?"


@pytest.fixture(scope="module")
def lock(catalog):
    return catalog.game(rules={"length": 3, "alphabet_size": 10})


@pytest.mark.parametrize("text", PUZZLES, ids=lambda text: text[:40])
def test_a_puzzle_is_read_right(catalog, lock, text):
    rows = Solver(catalog).read_notebook(lock, text=puzzle(text)).rows
    assert [(lock.text(probe), (x.in_place, x.elsewhere)) for probe, x in rows] == CLUES


@pytest.mark.parametrize("text", NOT_READ)
def test_a_puzzle_is_refused_with_its_line(catalog, lock, text):
    with pytest.raises(InputError, match=r"^text: line 3: .*write"):
        Solver(catalog).read_notebook(lock, text=puzzle(text))


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("two digits are right, one is misplaced", "write 2,1 or 1,1"),
        ("2 correct, 1 misplaced", "write 2,1 or 1,1"),
        ("2 correct", "write 2,0 or 0,2"),
        ("no digit is in the right place", "can mean"),
        ("digit 1 is right and well placed", "more than one meaning"),
        ("1 is right and well placed", "more than one meaning"),
        ("2 is right but misplaced", "more than one meaning"),
        ("2 appears in the code but elsewhere", "more than one meaning"),
        ("0 occurs in the code", "more than one meaning"),
        ("one is right, one is well placed and the other is misplaced", "does not say"),
        ("two are right, two are misplaced and the other is in place", "does not say"),
        ("two are right, and there is also one in place", "does not say"),
        ("number one is right and well placed", "more than one meaning"),
        ("three are right but all are not in place", "more than one meaning"),
        ("two are right but not both are in place", "not"),
        ("one digit is right and well placed?", "'?' in"),
        ("one digit is probably right but misplaced", "'probably' in"),
        ("two are right, but in the wrong order", "not understood"),
        ("no digit is right and well placed", "does not say"),
        ("nothing is wrong", "does not say"),
        ("two digits are wrong", "does not say"),
        ("one wrong digit in the right place", "does not say"),
        ("one is right and another is well placed", "does not say"),
        ("one is right, two are well placed", "does not say"),
        ("two are right and in place, one of them misplaced", "does not say"),
        ("three are right, one is in place and one is misplaced", "does not say"),
        ("one is right, the others are not", "does not say"),
        ("one digit is right and in position 2", "does not say"),
    ],
)
def test_what_is_in_doubt_is_refused(catalog, lock, sentence, cause):
    with pytest.raises(InputError) as caught:
        catalog.notebook(lock, [f"123 - {sentence}"])
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("68 - one is maybe right", "'68' has 2 symbols"),
        ("Clue 1: 68 - one is maybe right", "'68' has 2 symbols"),
        ("One number is correct and well placed 682", ""),
        ("Two digits are even and correct\n682", ""),
    ],
)
def test_a_mistyped_first_clue_is_no_title(catalog, lock, line, cause):
    with pytest.raises(InputError, match=f"line 1: {cause}"):
        Solver(catalog).read_notebook(lock, text=f"{line}\n614 - nothing is right")


@pytest.mark.parametrize("title", ["Find the 3 correct digits", "Only one code is correct"])
def test_a_title_may_speak_of_what_is_correct(catalog, lock, title):
    reading = Solver(catalog).read_notebook(lock, text=f"{title}\n614 - nothing is right")
    assert [lock.text(probe) for probe, _ in reading.rows] == ["614"]


def test_a_probe_may_be_in_keycap_emoji(catalog, lock):
    probe = "".join(f"{digit}\ufe0f\u20e3" for digit in "682")
    [row] = catalog.notebook(lock, [f"{probe} - one is right but misplaced"]).rows
    assert (row.probe, str(row.feedback)) == ((6, 8, 2), "0,1")


def test_red_pegs_are_in_place_beside_white_ones_and_in_doubt_alone(catalog, lock):
    assert str(catalog.notebook(lock, ["123=1 red, 2 white"]).rows[0].feedback) == "1,2"
    assert str(catalog.notebook(lock, ["123=1 green, 2 red"]).rows[0].feedback) == "1,0"
    with pytest.raises(InputError, match="write 3,0 or 0,0"):
        catalog.notebook(lock, ["123=3 red"])


def test_a_word_outside_the_vocabulary_is_never_passed_over(catalog, lock):
    rng = random.Random(0)
    sentences = [each for text in PUZZLES for each in text.split("|")[-5:]]
    for sentence in sentences:
        words = sentence.split()
        words.insert(rng.randint(0, len(words)), rng.choice(["maybe", "never", "or", "if", "odd"]))
        with pytest.raises(InputError):
            catalog.notebook(lock, [f"593 - {' '.join(words)}"])
