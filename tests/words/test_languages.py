"""A game's spelling, in everything that names a word or a letter."""

# ruff: noqa: RUF001

import random

import pytest

from nextprobe import requests
from nextprobe_server.service import Service
from nextprobe_solver import Catalog, InputError, Solver
from nextprobe_solver.formats.notation import read_code
from support.word_cases import TURKISH, WORD_CASES, decomposed
from support.words import chances_of


@pytest.fixture(scope="module")
def solver(catalog):
    return Solver(catalog)


def candidates(solver, game, *rows, **more):
    notebook = solver.catalog.notebook(game, rows, **more)
    return [notebook.game.text(code) for code in solver.list_candidates(notebook).candidates]


@pytest.mark.parametrize("name", [name for name, case in WORD_CASES.items() if not case.error])
def test_what_an_answer_gives_is_read_back(catalog, name):
    rules = WORD_CASES[name].rules
    game = catalog.game("word-guess" if WORD_CASES[name].game == "wordle" else "", rules=rules)
    for code in map(tuple, game.rules.words.probes.tolist()):
        text, names = game.text(code), " ".join(game.rules.alphabet[symbol] for symbol in code)
        forms = text, decomposed(text), game.action(code), names
        assert {read_code(game, form) for form in forms} == {code}
        rejected = catalog.notebook(game, rejected_words=[text]).rejected
        assert rejected.tolist() == [list(code)]


@pytest.mark.parametrize("rules", [{}, {"ignore_accents": True}])
def test_an_action_is_in_the_small_letters_of_the_list(catalog, rules):
    game = catalog.game("word-guess", rules={"words": {"text": "KADIN ÇİZGİ"}, **rules})
    actions = {game.action(code)[24:-2] for code in game.rules.words.secrets.tolist()}
    assert actions == {"kadın", "çizgi"}


def test_turkish_case_in_constraints_and_in_rejected_and_known_words(solver):
    game = solver.catalog.game("wordle", rules={"words": {"text": TURKISH}})
    for letter in "I", "ı":
        assert candidates(solver, game, constraints=[f"p4 == {letter}"]) == ["KADIN", "KALIN"]
    for letter in "İ", "i", decomposed("İ"):
        assert candidates(solver, game, constraints=[f"count({letter}) == 1"]) == ["KABİN"]
    assert candidates(solver, game, rejected_words=["KADIN", "kabin"]) == ["KALIN", "KANUN"]
    assert not solver.catalog.notebook(game, ["salın=BGGGG"], known_words=["SALIN"]).warnings


def test_an_alphabet_with_the_dotless_i_beside_its_capital_keeps_both(catalog):
    rules = {"alphabet": [*"INRSı"], "words": {"secrets": ["SINIR", "SıNıR"]}}
    game = catalog.game(rules=rules)
    assert (game.rules.secret_count, game.text(read_code(game, "sinir"))) == (2, "SINIR")
    assert "For Turkish, name I and İ" in game.warnings[0]


def test_long_names_take_either_case_in_a_turkish_game(catalog):
    game = catalog.game(rules={"length": 4, "alphabet": ["kırmızı", "pink"]})
    assert read_code(game, "KIRMIZI PINK PİNK kırmızı") == (0, 1, 1, 0)


def test_a_named_letter_keeps_its_own_accent_and_no_other(catalog):
    game = catalog.game(rules={"length": 4, "alphabet": ["A", "Â"], "ignore_accents": True})
    assert game.text(read_code(game, "áấậạ")) == "AÂÂA"


def test_groups_that_share_a_letter_are_one(catalog):
    game = catalog.game(
        rules={"length": 4, "alphabet": [*"ABCDE"], "same_symbols": ["ab", "cd", "db"]}
    )
    assert (game.rules.alphabet, read_code(game, "bcde")) == (("A", "E"), (0, 0, 0, 1))


@pytest.mark.parametrize("groups", ["ЕЁ", ["Е"], ["Е,Ё"], ["Е=Ё"], ["ßSS"], [5], ["ab"] * 256])
def test_bad_groups(catalog, groups):
    with pytest.raises(InputError, match=r"^rules\.same_symbols"):
        catalog.game("wordle", rules={"same_symbols": groups})


def test_words_that_read_alike_share_their_weight_and_a_secret_gives_the_spelling(catalog):
    words = {"secrets": ["sábia", "SÁBIA", "sabia", "vocês"], "extra_probes": ["voces"]}
    rules = {"ignore_accents": True, "words": words | {"weights": [2, 2, 1, 4]}}
    assert chances_of(catalog.game(rules=rules))[0] == {"sábia": 3, "vocês": 4}
    assert chances_of(catalog.game(rules=rules | {"words": words}))[0] == {"sábia": 1, "vocês": 1}
    with pytest.raises(InputError, match="'SÁBIA' has the weights"):
        catalog.game(rules=rules | {"words": words | {"weights": [2, 3, 1, 4]}})


def test_a_guessed_dictionary_can_ignore_accents(solver):
    game = solver.catalog.game("wordle", rules={"ignore_accents": True})
    assert candidates(solver, game, "naïve=GGGGG", rejected_words=["cafés"]) == ["NAIVE"]
    with pytest.raises(InputError, match="holds 'é'"):
        candidates(solver, solver.catalog.game("wordle"), rejected_words=["cafés"])


def test_no_cache_gives_one_spelling_for_another(solver):
    for word in "âmago", "ámago", "amago":
        rules = {"words": {"text": f"{word}\nsagaz"}, "ignore_accents": True}
        game = solver.catalog.game("wordle", rules=rules)
        status = solver.list_candidates(solver.catalog.notebook(game, ["amago=GGGGG"])).status
        assert candidates(solver, game, "sagaz=BYYYB") == [word.upper()]
        assert word.upper() in status.message


def test_a_game_file_holds_the_fields_and_a_request_overrides_them(tmp_path):
    (tmp_path / "termo.toml").write_text(
        "format = 1\n[rules]\nignore_accents = true\nsame_symbols = ['SZ']\n"
        "words.text = '''\nâmago\nsagaz\ncéu\n'''",
        "utf-8",
    )
    solver = Solver(Catalog(tmp_path))
    listed = Service(solver).list_games(requests.list_games()).games
    assert (listed[-1].rules.ignore_accents, listed[-1].rules.same_symbols) == (True, ["SZ"])
    assert not listed[0].rules.HasField("ignore_accents")
    game = solver.catalog.game("termo", rules={"words": {"extra_probes": ["nação"]}})
    assert candidates(solver, game) == ["ÂMAGO", "SAGAZ"]
    assert "'céu' on line 3" in game.warnings[0]
    assert "Â" in solver.catalog.game("termo", rules={"ignore_accents": False}).rules.alphabet


@pytest.mark.parametrize(
    "rules",
    [
        {"probe_rule": "reuse-hints"},
        {"boards": 2},
        {"secret_constraints": ["p1 != é"], "probe_constraints": ["count(ø) < 3"]},
        {"distinct_secret_symbols": True},
    ],
    ids=str,
)
def test_merged_letters_play_as_the_plain_ones_do(client, rules):
    rng, plain = random.Random(1), str.maketrans("áéÁÉøØ", "aeAEoO")
    drawn = ["".join(rng.choices("aáeéoøst", k=4)) for _ in range(60)]
    words = list({word.translate(plain): word for word in drawn}.values())
    weights = [rng.randint(1, 9) for _ in words]
    rules = {"length": 4, **rules}
    merged = rules | {"ignore_accents": True, "same_symbols": ["oø"]}
    merged["words"] = {"secrets": words, "weights": weights}
    twin = {
        name: [text.translate(plain) for text in value] if isinstance(value, list) else value
        for name, value in rules.items()
    }
    twin["words"] = {"secrets": [word.translate(plain) for word in words], "weights": weights}
    marks = [
        client.compute_feedback("wordle", secret, words[0], rules=merged).feedback.text
        for secret in [word for word in words[1:] if len(set(word.translate(plain)) - {"e"}) == 3][
            : rules.get("boards", 1)
        ]
    ]
    row = f"{words[0]}={'/'.join(marks)}"
    ours = client.suggest_probe("wordle", [row], rules=merged, limit=3)
    theirs = client.suggest_probe("wordle", [row.translate(plain)], rules=twin, limit=3)
    assert ours.suggestions
    for suggestion in ours.suggestions:
        assert suggestion.probe.text.lower() in words
        suggestion.probe.text = suggestion.action = suggestion.action.translate(plain)
    assert ours.suggestions == theirs.suggestions
