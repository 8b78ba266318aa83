import re
import subprocess
import sys
from fractions import Fraction
from importlib import resources
from itertools import product
from math import isqrt

import pytest

from derive_lists.lists import write_files
from nextprobe_solver import Catalog, InputError, Limits
from nextprobe_solver.formats.game_files import read_game_file
from nextprobe_solver.formats.word_files import read_word_file
from nextprobe_solver.words.built_in import BuiltInList, read_built_in_list

SEEDS = resources.files("nextprobe_seeds")
LEFT_SIDE = re.compile(r"[1-9]\d*([-+*/][1-9]\d*)+")
PRIMES = "format = 1\nword_list = 'primes-5'\n"
SHAPE = "rules.length = 5\nrules.alphabet_size = 10\n"


def secrets(catalog, name, rules=None):
    game = catalog.game(name, rules=rules)
    return {game.text(code) for code in game.rules.secret_space}


def value_of(left):
    """Python evaluates the side, with fractions where a division could round."""
    return eval(re.sub(r"/(\d+)", r"/F(\1)", left), {"F": Fraction})


def test_the_shipped_lists_are_what_the_generator_writes(tmp_path):
    write_files(tmp_path)
    shipped = {file.name: file.read_bytes() for file in (SEEDS / "lists").iterdir()}
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == shipped
    assert shipped.keys() == {f"{name}.txt" for name in BuiltInList}


def test_nerdle_has_as_many_true_equations_as_the_real_game(catalog):
    equations = secrets(catalog, "nerdle")
    assert len(equations) == 17_723
    for equation in equations:
        left, right = equation.split("=")
        assert LEFT_SIDE.fullmatch(left)
        assert right.isdigit()
        assert str(value_of(left)) == right


def test_mini_nerdle_has_every_string_that_is_a_true_equation(catalog):
    strings = ("".join(each) for size in (3, 4) for each in product("0123456789+-*/", repeat=size))
    true = (f"{left}={value_of(left)}" for left in strings if LEFT_SIDE.fullmatch(left))
    expected = {text for text in true if len(text) == 6 and text.split("=")[1].isdigit()}
    assert secrets(catalog, "mini-nerdle") == expected


def test_primel_has_every_prime_by_trial_division(catalog):
    odd = range(10_001, 100_000, 2)
    primes = {str(n) for n in odd if all(n % factor for factor in range(3, isqrt(n) + 1, 2))}
    assert secrets(catalog, "primel") == primes


def test_a_list_is_read_only_for_its_game():
    script = """
from nextprobe_server.service import Service
from nextprobe_solver import Catalog
from nextprobe_solver.advice.books.files import BookIndex
from nextprobe_solver.words.built_in import read_built_in_list

Service().list_games(None)
BookIndex(Catalog()).book_for(Catalog().game("mastermind").rules)
print(read_built_in_list.cache_info().misses)
Catalog().game("primel"), Catalog().game("primel")
print(read_built_in_list.cache_info().misses)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["0", "1"]


def test_the_built_in_game_files_pass_the_checks_that_a_start_skips():
    for file in (SEEDS / "games").iterdir():
        read_game_file(file, Limits())


def test_a_request_may_extend_or_replace_a_built_in_list(catalog):
    extended = catalog.game("mini-nerdle", rules={"words": {"extra_probes": ["10*0=0"]}}).rules
    assert (extended.secret_count, extended.probe_space.size) == (206, 207)
    assert secrets(catalog, "mini-nerdle", {"words": {"secrets": ["10*0=0"]}}) == {"10*0=0"}
    distinct = secrets(catalog, "primel", {"distinct_secret_symbols": True})
    primes = read_built_in_list(BuiltInList.PRIMES_5).secrets
    assert distinct == {prime for prime in primes if len(set(prime)) == 5}


@pytest.mark.parametrize(
    ("text", "weights"),
    [("4*7=28\n12/4=3", None), ("4*7=28 12/4=3", None), ("4*7=28,2\n12/4=3,1.5", [2, 1.5])],
)
def test_a_word_file_may_hold_equations(text, weights):
    words = read_word_file(text)
    assert (words.secrets, words.weights) == (("4*7=28", "12/4=3"), tuple(weights or ()))


def test_a_game_file_may_hold_equations_or_name_a_list(tmp_path):
    sums = "format = 1\n[rules]\nalphabet = ['1', '2', '+', '=']\nwords.secrets = ['1+1=2']"
    (tmp_path / "sums.toml").write_text(sums)
    (tmp_path / "primes.toml").write_text(PRIMES + SHAPE)
    catalog = Catalog(tmp_path)
    assert secrets(catalog, "sums") == {"1+1=2"}
    assert secrets(catalog, "primes") == secrets(catalog, "primel")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PRIMES.replace("5", "6") + SHAPE, "word_list: 'primes-6' is none of"),
        (PRIMES, "rules.length: missing"),
        (PRIMES + SHAPE.replace("5", "4"), "the game's length is 4"),
        (PRIMES + "dictionary = 'wide'\n" + SHAPE, "word_list: give only one"),
        (PRIMES + SHAPE + "rules.words.secrets = ['10007']", "word_list: give only one"),
    ],
)
def test_a_game_file_that_misuses_a_list_stops_the_start(tmp_path, text, message):
    (tmp_path / "primes.toml").write_text(text)
    with pytest.raises(InputError, match=f"primes.toml: .*{message}"):
        Catalog(tmp_path)
