import re
from pathlib import Path

import pytest

from nextprobe_solver import Catalog, InputError
from nextprobe_solver.formats.notation import read_code

SMALL = "format = 1\nrules = { length = 2, alphabet = ['a', 'b'] }\n"
GUESSED = "format = 1\ndictionary = 'narrow'\nrules.length = 4\n"


def test_the_manuals_example_saved_on_windows(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/games.md").read_text(encoding="utf-8")
    example = re.search(r"```toml\n(format = .*?)```", manual, re.DOTALL)[1]
    (tmp_path / "Fruit Stand.TOML").write_text(example, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "._Fruit Stand.TOML").write_bytes(b"\0\xff")
    (tmp_path / "notes.txt").write_text("no game")
    catalog = Catalog(tmp_path)
    assert catalog.games()[-1].name == "fruit-stand"
    game = catalog.game("fruit-stand", 3)
    assert game.action(read_code(game, "apple, banana, cherry, date")) == "pick ABCD"
    assert catalog.game("fruit-stand", 2).rules.length == 3


def test_a_request_replaces_or_extends_a_files_words(tmp_path):
    (tmp_path / "pets.toml").write_text(
        "format = 1\n[rules.words]\nsecrets = ['dog', 'cat']\n"
        "extra_probes = ['cow']\nweights = [1, 3]"
    )
    catalog = Catalog(tmp_path)

    def contents(**words):
        game = catalog.game("pets", rules={"words": words})
        words = game.rules.words
        weights = None if words.weights is None else words.weights.tolist()
        return [" ".join(map(game.text, codes)) for codes in (words.secrets, words.probes)], weights

    assert contents() == (["CAT DOG", "CAT COW DOG"], [3, 1])
    assert contents(extra_probes=["ant"]) == (["CAT DOG", "ANT CAT COW DOG"], [3, 1])
    assert contents(secrets=["bär"]) == (["BÄR", "BÄR"], None)


def test_a_file_and_a_request_both_add_to_a_guessed_dictionary(tmp_path):
    (tmp_path / "mine.toml").write_text(GUESSED + "rules.words.extra_probes = ['zzzx']")
    game = Catalog(tmp_path).game("mine", rules={"words": {"extra_probes": ["zzzy"]}})
    assert list(map(game.text, game.rules.words.probes[-2:])) == ["ZZZX", "ZZZY"]
    assert game.rules.words.is_guessed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "format: missing"),
        ("format = 2", "format: 2 is not the number 1"),
        ("format = 1\n[rules", "not valid TOML"),
        ("format = 1\nlength = 4", "'length' is not a field"),
        ("format = 1\n[rules]\nlength = 4", "rules.alphabet_size: missing"),
        (SMALL + "action = 'guess $code'", r"action: .* \$text"),
        (SMALL + "action = 'guess'", r"action: .* \$text"),
        (SMALL + 'description = "\\u001b[31m"', "description: .* control character"),
        (SMALL + "aliases = { c = ['see'] }", "aliases: 'C' is none of the symbols A B"),
        (SMALL + "aliases = { a = ['x'], b = ['X'] }", "aliases: 'X' would mean both A and B"),
        (SMALL + "aliases = { a = ['b'] }", "aliases: 'b' would mean both B and A"),
        (SMALL + "dictionary = 'huge'", "dictionary: 'huge' is none of narrow, wide"),
        (GUESSED + "rules.words.secrets = ['four']", "dictionary: the game lists its secrets"),
        (GUESSED + "rules.words.extra_probes = ['toe']", r"rules.words.extra_probes\[0\]: 'toe'"),
        (
            GUESSED + "[[stages]]\nlast_round = 1\nrules.length = 5",
            r"stages\[0\].rules.length: .* same words in every round",
        ),
        (SMALL + "[[stages]]\nlast_round = 1", r"stages\[0\]: a stage needs both"),
        (SMALL + "[[stages]]\nlast_round = 2\nrules = {}\n" * 2, r"stages\[1\].last_round: .* 3"),
        (
            SMALL + "[[stages]]\nlast_round = 1\nrules.probe_rule = 'reuse-hints'",
            r"stages\[0\].rules.probe_rule",
        ),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=rf"mine\.toml: {message}"):
        Catalog(tmp_path)


def test_a_built_in_game_cannot_be_shadowed(tmp_path):
    (tmp_path / "Wordle.toml").write_text(SMALL)
    with pytest.raises(InputError, match="already a game 'wordle'"):
        Catalog(tmp_path)


def test_a_missing_directory(tmp_path):
    with pytest.raises(InputError, match="nowhere: cannot list its games"):
        Catalog(tmp_path / "nowhere")
