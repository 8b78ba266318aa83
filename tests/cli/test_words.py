from pathlib import Path

import pytest

from nextprobe import Memory

NIGHT = "word-guess night=BGGGG"


def listed(result):
    return set(result.out.splitlines()[1:])


@pytest.mark.parametrize(
    "flags",
    [
        "--rejected light --rejected right --known qight",
        "--rejected LIGHT,right, --known qight --known ''",
        "--rejected 'light, right' --known=qight",
    ],
)
def test_rejected_and_known_words_are_repeated_or_separated(cli, flags):
    plain = listed(cli(f"candidates {NIGHT}"))
    assert plain > {"LIGHT", "RIGHT"}
    assert listed(cli(f"candidates {flags} {NIGHT}")) == plain - {"LIGHT", "RIGHT"} | {"QIGHT"}


def test_a_memory_file_carries_words_from_one_command_to_the_next(cli, server):
    cli(f"suggest {NIGHT} --rejected light --known qight --effort quick --memory m.json")
    assert Memory("m.json").recall("word-guess") == (("light",), ("night", "qight"))
    later = cli(f"candidates word-guess eight=BGGGG --memory m.json --server {server.address}")
    assert {"LIGHT", "QIGHT"} & listed(later) == {"QIGHT"}


def test_a_list_of_several_pages_with_a_memory(cli):
    result = cli("candidates wordle --all --known qzqzq --memory m.json")
    assert (result.status, len(listed(result)) > 10_000) == (0, True)


def test_only_a_guessed_dictionary_shows_the_chance_of_acceptance(cli):
    Path("few.txt").write_text("light\nright\n")
    line = f"suggest {NIGHT} --effort quick"
    chance = cli(f"{line} --json").json["suggestions"][0]["acceptanceChance"]
    header, row = cli(line).out.splitlines()[-2:]
    assert (header.split()[2], row.split()[2]) == ("Accepted", f"{chance:.1%}")
    assert "Accepted" not in cli(f"{line} --words few.txt").out


def test_a_memory_is_left_alone_by_a_game_with_a_list(cli):
    Path("few.txt").write_text("light\nright\n")
    result = cli(f"candidates {NIGHT} --words few.txt --rejected light --memory m.json")
    assert (listed(result), Path("m.json").exists()) == ({"RIGHT"}, False)
    assert "--memory is used only" in result.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--rejected light --known LIGHT --memory new.json", "not both"),
        ("--rejected toe --memory new.json", "'toe' has 3 letters"),
        ("--memory notes.txt", "notes.txt: is damaged"),
        ("--memory no/such.json", "no/such.json: is not a file"),
        ("--memory .", ".: is not a file"),
        ("--memory " + "x" * 5000, "too long"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_changes_no_file(cli, flags, cause):
    Path("notes.txt").write_text("light\n")
    result = cli(f"suggest {NIGHT} {flags}")
    assert (result.status, result.out, cause in result.err) == (2, "", True), result.err
    assert len(result.err) < 1000
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"notes.txt": "light\n"}


@pytest.mark.parametrize(
    ("text", "chance_of_l"),
    [
        ("\ufeffLight\r\n\r\nRIGHT\r\nlight\r\n", 0.5),
        ('["light", "right"]', 0.5),
        ("light,3\nright,1\n", 0.75),
        ("word,weight\nlight,3\nright,1\n", 0.75),
    ],
)
def test_word_files_as_people_save_them(cli, server, text, chance_of_l):
    Path("words").write_bytes(text.encode())
    facts = cli(f"deduce wordle --words words --json --server {server.address}").json
    chances = {each["name"]: each["chance"] for each in facts["positions"][0]["possible"]}
    assert chances == pytest.approx({"L": chance_of_l, "R": 1 - chance_of_l})
