"""Custom feedback on the command line: books, puzzles, vectors and errors."""

from pathlib import Path

OPTIONS = "--length 3 --alphabet-size 4 --custom-count high:probe>secret"


def test_the_command_line_builds_a_book_and_plays_by_it(cli):
    Path("books").mkdir()
    cli(f"book build {OPTIONS} --prove --output books/high.book")
    by_book, searched = (
        cli(f"bench {OPTIONS} {more} --json").json for more in ("--books books", "")
    )
    assert (by_book["totalProbes"], by_book["gamesLost"]) == (searched["totalProbes"], 0)


def test_puzzles_and_vectors_say_what_the_feedback_is(cli):
    assert "how many positions have probe>secret (high)" in cli(f"puzzle {OPTIONS}").out
    file = cli("vectors wordle-peaks --count 20").json
    assert [each["name"] for each in file["customFeedback"]["marks"]] == ["G", "U", "D"]
    for vector in file["vectors"]:
        pairs = zip(vector["secret"]["text"], vector["probe"]["text"], strict=True)
        text = "".join("G" if s == p else "U" if s > p else "D" for s, p in pairs)
        assert vector["feedback"] == {"text": text, "values": ["GUD".index(each) for each in text]}


def test_an_error_names_the_option(cli):
    result = cli("candidates mastermind --custom-mark G:probe==secret --custom-mark U:secret>")
    assert "--custom-mark (mark 2): at character 8" in result.err
