"""The probe is found in a whole reply, as models write it."""

import random
import re

import pytest

from nextprobe_solver import InputError
from nextprobe_solver.formats import replies
from nextprobe_solver.formats.replies import read_reply


def read(catalog, name, reply):
    game = catalog.game(name, words_optional=True)
    return game.text(read_reply(game, reply))


@pytest.mark.parametrize(
    "reply",
    [
        "crane",
        "  **Crane**.\n",
        "```text\nCRANE\n```",
        "\n" * 5_000 + "`crane`",
        "<think>Not [SLATE].</think>\n<guess>[crane]</guess>",
        "I answer in <guess> tags: <GUESS>\n C R A N E\n</GUESS>",
        "<answer>\u201ccrane\u201d</answer>",
        '<answer>My word is ["crane"].</answer>',
        "<answer><guess>C-R-A-N-E</guess></answer>",
        "<answer><b>crane</b></answer>",
        r"So $\boxed{\text{CRANE}}$.",
        r"\[ \boxed{\textbf{\texttt{C}\,R\,A\,N\,E}} \]",
        r"<guess>slate</guess>, or rather \boxed{crane}",
        r"\boxed{slate}, or rather \[_crane_\]",
        "[CRANE] is a good opener [1], as [a source](x) says. [",
        r"<guess>crane</guess> <guess>slate \boxed{slate",
    ],
)
def test_a_word_is_found(catalog, reply):
    assert read(catalog, "wordle", reply) == "CRANE"


@pytest.mark.parametrize(
    ("name", "reply", "probe"),
    [
        ("mastermind", "After [0 0 1 1], I try [1 2 3 4]", "1234"),
        ("mastermind", r"\boxed{(1,\ 2,\ 3,\ 4)}, not [6 6 6 6]", "1234"),
        ("mastermind", "[**1234.**], worth [1.5, 2.5] or [... 2 1 4 5]", "1234"),
        ("mothfolio", 'I send {"type":"probe","symbols":[0,1,2,3]}', "0123"),
        ("codebreaker", "<guess>**red**, *green*, blue, yellow</guess>", "RGBY"),
        ("nerdle", "[**3*4+5=17**]", "3*4+5=17"),
        ("nerdle", r"\boxed{3 \times 4 + 5 = 17}", "3*4+5=17"),
        ("wordle", "[crane], no: [zzzzz]", "ZZZZZ"),
    ],
)
def test_each_game_has_its_own_notation(catalog, name, reply, probe):
    assert read(catalog, name, reply) == probe


def test_each_games_action_is_a_reply(catalog):
    for listed in catalog.games():
        game = catalog.game(listed.name, words_optional=True)
        probe = tuple(range(game.rules.length))
        for reply in game.action(probe), f"So: <answer>{game.action(probe)}</answer>":
            assert read_reply(game, reply) == probe


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("", "is not one itself"),
        ("I would play crane", "is not one itself"),
        ("[1] <guess>cran</guess>", "'cran' has 4 symbols"),
        (None, "not text"),
    ],
)
def test_a_reply_without_a_probe_has_a_problem(catalog, reply, cause):
    with pytest.raises(InputError, match=cause):
        read(catalog, "wordle", reply)


def test_it_agrees_with_a_naive_search(catalog):
    game = catalog.game("mastermind")
    pieces = ["[", "]", "<guess>", "</guess>", "\\boxed{", "}x", "x", "x0123", "4501", "3322"]
    enclosed = re.compile(r"\[(\d{4})\]|<guess>(\d{4})</guess>|\\boxed\{(\d{4})\}")
    rng = random.Random(1)
    compared = 0
    for _ in range(3_000):
        reply = "x" + "x".join(
            "".join(rng.choice(each) for each in (pieces[0:6:2], pieces[6:], pieces[1:6:2]))
            for _ in range(rng.randrange(1, 4))
        )
        if found := enclosed.findall(reply):
            compared += 1
            assert game.text(read_reply(game, reply)) == "".join(found[-1]), reply
        else:
            with pytest.raises(InputError):
                read_reply(game, reply)
    assert compared > 500


@pytest.mark.parametrize(
    ("opening", "closing"), [("[", "]"), ("<guess>", "</guess>"), ("\\boxed{", "}")]
)
def test_a_million_marks_are_read_once(catalog, monkeypatch, opening, closing):
    """A search that went back over the reply for each mark would not end within hours."""
    texts = []
    read_decorated = replies._read_decorated
    monkeypatch.setattr(
        replies,
        "_read_decorated",
        lambda game, text: texts.append(text) or read_decorated(game, text),
    )
    assert read(catalog, "wordle", "[crane]" + opening * 1_000_000) == "CRANE"
    assert read(catalog, "wordle", "[crane]" + opening * 50_000 + closing * 50_000) == "CRANE"
    assert read(catalog, "wordle", "[crane]" + f"{opening}1{closing}" * 50_000) == "CRANE"
    assert texts == ["crane", "", "crane", "1", "crane"]
