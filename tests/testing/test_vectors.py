import itertools
import json
import re
import shlex

import pytest

from nextprobe_server.cli.program import run
from nextprobe_solver import Catalog, Fault
from nextprobe_solver.feedback import FEEDBACK_RULES
from nextprobe_solver.model.notebook import probe_objection
from support import engines
from support.random_games import faulty_feedbacks

WITH_KNOWN_FAULTS = [game for game in Catalog().games() if not game.rules.custom_feedback]


@pytest.fixture
def vectors(capsys):
    def vectors(line):
        status = run(["vectors", *shlex.split(line)])
        out, err = capsys.readouterr()
        return (json.loads(out) if status == 0 else status), err

    return vectors


def pairs(file):
    return [tuple(tuple(v[key]["symbols"]) for key in ("secret", "probe")) for v in file["vectors"]]


def count_repeating(file):
    return sum(any(len(set(code)) < len(code) for code in pair) for pair in pairs(file))


def assert_catches_markers_and_pegs(file, rules):
    is_marks = file["feedbackKind"] == "marks"
    right = engines.right_marks if is_marks else engines.right_counts
    faulty = engines.marks_with_marker if is_marks else engines.counts_with_marker
    # An equation has one `=`, so no second one can find it again. Nor can a secret that lacks it.
    hidden = set(rules.secret_space.listed().ravel().tolist())
    for marker in (symbol for symbol in sorted(hidden) if rules.alphabet[symbol] != "="):
        wrong = [faulty(marker)(*pair) != right(*pair) for pair in pairs(file)]
        assert any(wrong), rules.alphabet[marker]
        assert Fault.MARKER_IS_A_SYMBOL in file["vectors"][wrong.index(True)]["catches"]
    if not is_marks:
        vector = next(v for v in file["vectors"] if Fault.PEGS_IN_POSITION_ORDER in v["catches"])
        leaked = engines.pegs_by_position(vector["secret"]["text"], vector["probe"]["text"])
        pegs = "".join(peg[0].upper() for peg in leaked)
        assert pegs != "".join(sorted(pegs)) == vector["feedback"]["pegs"]


@pytest.mark.parametrize("game", WITH_KNOWN_FAULTS, ids=lambda game: game.name)
def test_vectors_are_right_legal_and_heavy_in_duplicates(vectors, game):
    game = Catalog().game(game.name)
    file, _ = vectors(game.name)
    assert (file["format"], len(set(pairs(file)))) == (1, 100)
    for vector, (secret, probe) in zip(file["vectors"], pairs(file), strict=True):
        assert secret in game.rules.secret_space
        assert probe_objection(game, (), probe) is None
        assert vector["probe"]["text"] == game.text(probe)
        feedback = vector["feedback"]
        if file["feedbackKind"] == "marks":
            assert feedback["text"] == engines.right_marks(secret, probe)
            names = {"G": "correct", "Y": "present", "B": "absent"}
            assert feedback["marks"] == [names[mark] for mark in feedback["text"]]
        elif file["feedbackKind"] == "total":
            assert feedback["total"] == sum(engines.right_counts(secret, probe))
        else:
            counts = feedback["inPlace"], feedback["elsewhere"]
            assert counts == engines.right_counts(secret, probe)
    if file["feedbackKind"] != "total":
        assert_catches_markers_and_pegs(file, game.rules)
    assert any(secret == probe for secret, probe in pairs(file))
    assert count_repeating(file) >= 70 or game.rules.distinct_probe_symbols


@pytest.mark.parametrize(
    "options",
    [
        "--distinct-secret-symbols",
        "--distinct-probe-symbols",
        "--secret-constraint distinct==5",
        "--distinct-secret-symbols --words {words}",
    ],
)
def test_where_one_side_alone_may_repeat_a_letter_it_mostly_does(vectors, tmp_path, options):
    words = tmp_path / "words.txt"
    words.write_text("\n".join(map("".join, itertools.product("ab", "cd", "efg", "ahi", "cjk"))))
    file, _ = vectors(f"wordle {options.format(words=words)}")
    assert count_repeating(file) >= 70
    if "secret" in options:
        assert any(Fault.DUPLICATES_OVERCOUNTED in each["catches"] for each in file["vectors"])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", ["mastermind", "wordle"])
def test_a_few_vectors_catch_every_variant_of_every_fault(vectors, name, seed):
    file, _ = vectors(f"{name} --count 12 --seed {seed}")
    kind = Catalog().game(name).rules.feedback_kind
    for fault in FEEDBACK_RULES[kind].variants:
        wrong = [
            [
                str(given) != vector["feedback"]["text"]
                for given in faulty_feedbacks(fault, kind, *p)
            ]
            for vector, p in zip(file["vectors"], pairs(file), strict=True)
        ]
        assert all(map(any, zip(*wrong, strict=True)))
        assert [fault in vector["catches"] for vector in file["vectors"]] == [*map(any, wrong)]


def test_too_few_vectors_for_every_marker_say_how_many_it_takes(vectors):
    _, err = vectors("wordle --count 9")
    needed = int(re.search(r"--count (\d+) catches all", err)[1])
    assert "catches all" not in vectors(f"wordle --count {needed}")[1]


def test_the_seed_alone_decides(vectors):
    first, again, other = (pairs(vectors(f"mastermind --seed {seed}")[0]) for seed in (1, 1, 2))
    assert first == again != other


def test_a_short_list_gives_all_its_pairs(vectors, tmp_path):
    (tmp_path / "words.txt").write_text("wedge\ndodge\n")
    file, err = vectors(f"wordle --words {tmp_path / 'words.txt'}")
    words = sorted((v["secret"]["text"], v["probe"]["text"]) for v in file["vectors"])
    assert words == [
        (secret, probe) for secret in ("DODGE", "WEDGE") for probe in ("DODGE", "WEDGE")
    ]
    assert "only 4 different vectors" in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mastermind --count 1", "--count: 1 cannot catch every known fault; ask for"),
        ("mastermind --count 10001", "ask for 1 to 10,000"),
        ("chess", "there is no game 'chess'"),
    ],
)
def test_bad_input(vectors, line, message):
    status, err = vectors(line)
    assert status == 2
    assert message in err


@pytest.mark.parametrize("name", ["wordle", "word500-standard"])
def test_a_guessed_dictionary_gives_only_standard_words(vectors, catalog, name):
    file, _ = vectors(f"{name} --count 1000")
    standard = set(map(tuple, catalog.game(name).rules.words.classes.standard.tolist()))
    assert set(itertools.chain(*pairs(file))) <= standard
