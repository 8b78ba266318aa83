"""Alphabets of up to 255 symbols, whose high symbols must not be taken for low ones."""

import random
import unicodedata

import numpy as np
import pytest

from nextprobe_solver import (
    Catalog,
    Effort,
    Engine,
    InputError,
    Limits,
    Solver,
    compute_feedback,
)
from nextprobe_solver.advice.search.symmetries import least_images
from nextprobe_solver.base.codes import count_distinct, pack_codes
from nextprobe_solver.feedback.arrays import score_arrays
from nextprobe_solver.gym.views import ArrayView
from support.claims import assert_true_claims
from support.naive_search import NaiveSearch
from support.random_games import all_secrets
from support.varied_games import CATALOG

ALIKE = [0, 62, 63, 64, 126, 127, 128, 190, 192, 254]
"""These differ only in their high bits, or stand at the edge of a mask or of a signed byte."""
SYLLABLES = [chr(0xAC00 + 29 * index) for index in range(380)]
KINDS = ["counts", "in-place-only", "marks", "total"]


def row_of(game, secret, probe):
    return probe, compute_feedback(game.rules.feedback_kind, secret, probe)


@pytest.mark.parametrize("kind", KINDS)
def test_the_last_symbol_scores_as_any_other(kind):
    rng = random.Random(kind)
    rules = CATALOG.game(rules={"length": 5, "alphabet_size": 255, "feedback_kind": kind}).rules
    codes = [tuple(rng.choices([0, 126, 253, 254], k=5)) for _ in range(200)]
    packed = pack_codes(np.array(codes, np.uint8))
    expected = [rules.pack(rules.feedback(*pair)) for pair in zip(codes, codes[::-1], strict=True)]
    assert score_arrays(rules.packing, packed, packed[::-1]).tolist() == expected


def test_distinct_symbols_are_counted():
    codes = np.random.default_rng(0).choice(np.array(ALIKE, np.uint8), (200, 6))
    assert count_distinct(codes.T, 255).tolist() == [len(set(code)) for code in codes.tolist()]


@pytest.mark.parametrize("seed", range(4))
def test_a_list_of_over_100_symbols_is_played_as_the_naive_search_plays_it(seed):
    rng = random.Random(seed)
    letters = SYLLABLES[: rng.choice([130, 255])]
    common = [letters[each] for each in ALIKE if each < len(letters)]
    secrets = ["".join(rng.choices(common, k=3)) for _ in range(12)]
    shuffled = rng.sample(letters, len(letters)) + common[:2]
    others = ["".join(shuffled[start : start + 3]) for start in range(0, len(letters), 3)]
    rules = {
        "words": {"secrets": secrets, "extra_probes": others},
        "feedback_kind": ["marks", "marks", "counts", "total"][seed % 4],
        "probe_rule": ["any", "reuse-hints", "any", "consistent"][seed % 4],
        "max_probes": 4,
    }
    game = CATALOG.game(rules=rules)
    assert set(letters) <= set(game.rules.alphabet)
    solver = Solver(CATALOG)
    unfinished = [[]]
    while unfinished:
        rows = unfinished.pop()
        notebook = CATALOG.notebook(game, rows)
        advice = solver.suggest_probe(notebook)
        naive = NaiveSearch(notebook)
        assert advice.proven_optimal
        assert_true_claims(naive, advice.suggestions)
        probe = advice.suggestions[0].probe
        parts = [part for part in naive.parts(probe).values() if part != [probe]]
        unfinished += [[*rows, row_of(game, part[0], probe)] for part in parts if len(rows) < 3]


@pytest.mark.parametrize("seed", range(2, 6))
def test_a_proof_among_255_symbols_equals_that_among_the_few_that_matter(seed):
    """Two symbols stand for all those that no secret holds."""
    rng = random.Random(seed)
    secret, probe = (rng.choices(range(4), k=2) for _ in range(2))

    def notebook_of(symbols, size):
        rules = {"length": 2, "alphabet_size": size, "feedback_kind": KINDS[seed % 3]}
        game = CATALOG.game(rules=rules)
        hidden, played = (tuple(symbols[each] for each in code) for code in (secret, probe))
        rows = [row_of(game, hidden, played)] if hidden != played and seed > 2 else []
        only = f"count({', '.join(map(str, symbols))}) == 2"
        return CATALOG.notebook(game, rows, constraints=[only])

    small = notebook_of(range(4), 6)
    naive = NaiveSearch(small)
    naive.candidates = tuple(code for code in naive.candidates if max(code) < 4)
    naive.total = len(naive.candidates)
    advice = Solver(CATALOG).suggest_probe(
        notebook_of(rng.sample(ALIKE, 4), 255), effort=Effort.PROVE
    )
    assert advice.proven_optimal
    assert advice.suggestions[0].outlook.expected_probes == float(naive.best(5)[1] / naive.total)


def test_a_symmetry_tells_high_symbols_apart():
    game = CATALOG.game(rules={"length": 3, "alphabet_size": 255})
    notebook = CATALOG.notebook(game, ["64 128 254=0,1"])
    probes = [(64, 128, 200), (9, 128, 254), (0, 192, 254), (254, 254, 254), (190, 191, 192)]
    expected = [(0, 128, 254), (0, 128, 254), (0, 1, 254), (64, 64, 64), (0, 1, 2)]
    assert least_images(notebook, probes) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_both_engines_list_the_same_candidates(kind):
    game = CATALOG.game(rules={"length": 2, "alphabet_size": 255, "feedback_kind": kind})
    row = row_of(game, (254, 190), (254, 126))
    notebook = CATALOG.notebook(game, [row], constraints=["distinct == 2", "sum % 64 == 60"])
    fitting = [code for code in all_secrets(game.rules) if sum(code) % 64 == 60]
    expected = [c for c in fitting if c[0] != c[1] and row_of(game, c, row[0]) == row]
    for engine in Engine.TABLE, Engine.CP_SAT:
        assert list(Solver(CATALOG).list_candidates(notebook, engine=engine).candidates) == expected


@pytest.mark.parametrize("is_distinct", [False, True])
def test_the_sampler_counts_among_255_symbols(is_distinct):
    rules = {"length": 3, "alphabet_size": 255, "distinct_secret_symbols": is_distinct}
    notebook = CATALOG.notebook(CATALOG.game(rules=rules), ["64 128 254=1,0"])
    count = Solver(CATALOG).list_candidates(notebook, page_size=1).candidate_count
    others = 252 * 251 if is_distinct else 253**2
    assert count.value == pytest.approx(3 * others, rel=0.25)


def test_an_observation_is_as_wide_as_its_symbols_need():
    for size, dtype in (128, np.int8), (129, np.int16), (255, np.int16):
        space = ArrayView(
            CATALOG.game(rules={"length": 2, "alphabet_size": size}), 3
        ).observation_space
        assert (space.dtype, space.high[0, 0]) == (dtype, size - 1)


def words_of(letters):
    return ["".join(letters[start : start + 3]) for start in range(len(letters) - 2)]


LETTERS = {
    "korean": SYLLABLES[:255],
    "japanese": [*map(chr, range(0x3041, 0x3097)), *map(chr, range(0x30A1, 0x30FB)), "ー"],
    "vietnamese": [*"àáâãèéêìíòóôõùúýăđĩũơư", *map(chr, range(0x1EA1, 0x1EFA, 2)), *"bcn"],
}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("language", LETTERS)
def test_a_word_file_is_played_in_either_form(language, form):
    words = words_of(LETTERS[language])
    saved = [unicodedata.normalize(form, word) for word in words]
    game = CATALOG.game("wordle", rules={"length": 3, "words": {"text": "\r\n".join(saved)}})
    assert sorted(map(game.text, all_secrets(game.rules))) == sorted(map(str.upper, words))
    first = unicodedata.normalize(form, words[0][0])
    notebook = CATALOG.notebook(game, [f"{saved[-2]} BYY"], constraints=[f"p1 != {first}"])
    [candidate] = Solver(CATALOG).list_candidates(notebook).candidates
    assert game.text(candidate) == words[-1].upper()
    solver = Solver(CATALOG)
    assert solver.suggest_probe(notebook).suggestions[0].probe == candidate
    assert solver.deduce_facts(notebook, explain=True).steps


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_too_many_syllables_are_refused_with_the_cure(form):
    text = unicodedata.normalize(form, "\n".join(words_of(SYLLABLES)))
    with pytest.raises(InputError, match=r"380 different characters, .* most 255 .* in jamo"):
        CATALOG.game(rules={"words": {"text": text}})
    game = CATALOG.game(rules={"words": {"text": "ㅎㅏㄴ\nㄱㅡㄹ"}})
    assert game.rules.length == 3


def test_a_lowered_limit_counts_the_latin_letters_unless_an_alphabet_is_given():
    catalog = Catalog(limits=Limits(max_alphabet_size=30))
    rules = {"words": {"secrets": words_of(SYLLABLES[:10])}}
    with pytest.raises(InputError, match=r"with A to Z .* give an alphabet"):
        catalog.game(rules=rules)
    assert catalog.game(rules=rules | {"alphabet": SYLLABLES[:10]}).rules.alphabet_size == 10
