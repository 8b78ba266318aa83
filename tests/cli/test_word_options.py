"""Word files and languages in the commands that do not list candidates."""

import shlex
from pathlib import Path

import pytest

from nextprobe_solver.advice.books.files import BookIndex
from nextprobe_solver.formats.notation import read_code
from support.word_cases import FEEDBACK_CASES, PORTUGUESE, TURKISH


def flags(rules):
    given = []
    for name, value in rules.items():
        flag = "--" + name.replace("_", "-")
        if name == "words":
            Path("list.txt").write_text(value["text"], "utf-8")
            given += [flag, "list.txt"]
        elif value is True:
            given += [flag]
        else:
            given += [flag, ",".join(value) if isinstance(value, list) else str(value)]
    return shlex.join(given)


@pytest.mark.parametrize("case", FEEDBACK_CASES.values(), ids=FEEDBACK_CASES)
def test_every_front_gives_the_same_feedback(catalog, client, cli, case):
    game = catalog.game(case.game, rules=case.rules, words_optional=True)
    own = game.rules.feedback(read_code(game, case.secret), read_code(game, case.probe))
    served = client.compute_feedback(case.game, case.secret, case.probe, rules=case.rules)
    printed = cli(f"feedback {case.game} {case.secret} {case.probe} {flags(case.rules)}")
    assert {str(own), served.feedback.text, printed.out.strip()} == {case.feedback}


def test_extra_probes_are_read_as_the_secrets_are(cli):
    Path("few.txt").write_text("light\nright\n")
    Path("more.js").write_text('export default [\n"cat",\n"lyres"]')
    line = "candidates wordle lyres=GBBBB --words few.txt --extra-probes more.js"
    result = cli(line)
    assert result.out.split()[-1] == "LIGHT"
    warning = "warning: more.js: Left out 1 word whose length is not 5: 'cat' on line 2."
    assert result.err.strip().endswith(warning)
    Path("more.js").write_text('export default [\n"lyres",\n"can\'t"]')
    assert 'no word: "can\'t" on line 3' in cli(line).err


def test_a_dictionary_for_bench_is_read_likewise(cli):
    Path("list.txt").write_text("light,2\ncat,1\nnight,0\nkäfig,1\n", "utf-8")
    result = cli("bench word-guess --dictionary list.txt")
    assert (result.status, "list.txt: line 4: 'käfig' holds 'ä'" in result.err) == (2, True)
    assert "list.txt: Left out 1 word" in result.err


def test_play_warns_and_speaks_the_language_of_its_list(cli):
    Path("list.txt").write_text("kabin\nkad\u0131n\nev\n", "utf-8")
    result = cli("play word-guess --words list.txt --watch --seed 1")
    assert (result.status, "'ev' on line 3" in result.err) == (0, True)
    assert "KABİN" in result.out or "KADIN" in result.out


@pytest.mark.parametrize(
    "rules",
    [
        {"words": {"text": TURKISH}},
        {"words": {"text": TURKISH}, "same_symbols": ["iu"]},
        {"words": {"text": PORTUGUESE}, "ignore_accents": True},
    ],
)
def test_a_book_opens_again_under_its_spelling(catalog, cli, rules):
    assert cli(f"book build wordle {flags(rules)} --output a.book --jobs 1").status == 0
    assert "4 secrets" in cli("book verify a.book").out
    book = BookIndex(catalog, Path()).book_for(catalog.game("wordle", rules=rules).rules)
    assert book.rules.secret_count == 4
