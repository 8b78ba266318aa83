"""A review from the probes and the answer alone."""

import json
import random

import pytest

from nextprobe import BadRequestError
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.program import run
from nextprobe_solver import InputError
from support.row_cases import WORDS
from support.web import SERVICE, call_tool, send

PROBES, ROWS = ["RGBY", "RGYO", "GRYO"], ["RGBY=0,3", "RGYO=2,2", "GRYO=4,0"]


def test_every_front_gives_the_review_of_the_whole_rows(fronts, capsys, tmp_path):
    client, address = fronts.client, fronts.server.http_address
    mixed = [PROBES[0], ROWS[1], {"guess": PROBES[2]}]
    whole = client.review_notebook("codebreaker", ROWS)
    for rows in PROBES, mixed, [pb.Code(text="RGBY"), ("RGYO", None), ["GRYO"]]:
        assert client.review_notebook("codebreaker", rows, secret="GRYO") == whole

    def tool(rows, **more):
        return call_tool(address, "review_notebook", game="codebreaker", rows=rows, **more)

    def posted(rows, **more):
        notebook = {"game": {"name": "codebreaker"}, "rows": rows}
        return send(address, f"{SERVICE}ReviewNotebook", {"notebook": notebook, **more}).json

    def printed(*words):
        assert run(["review", "codebreaker", *words]) == 0
        return capsys.readouterr()

    assert tool(mixed, secret="GRYO") == tool(ROWS)
    assert posted(mixed, secret={"text": "GRYO"}) == posted(ROWS)
    text, saved = tmp_path / "rows.txt", tmp_path / "rows.json"
    text.write_text("My game\n1. RGBY\n2. RGYO 2,2\n3. GRYO\n")
    saved.write_text(json.dumps({"guesses": PROBES, "secret": "GRYO"}))
    assert printed(*PROBES, "--secret", "GRYO") == printed(*ROWS)
    assert printed("--notebook", str(text), "--secret", "GRYO").out == printed(*ROWS).out
    assert printed("--notebook", str(saved)) == printed(*ROWS)


def test_several_boards_take_a_secret_each(fronts):
    rows = ["slate=BBGBG/YBBYB", "crane=GGGGG/BBBBB", "moist=-/GGGGG"]
    options = {"rules": WORDS, "effort": "quick"}
    whole = fronts.client.review_notebook("dordle", rows, **options)
    for secret in "crane/moist", ["crane", "moist"]:
        probes = ["slate", "crane", "moist"]
        assert fronts.client.review_notebook("dordle", probes, secret=secret, **options) == whole


def test_a_secret_that_cannot_be_read_is_the_field_at_fault(client):
    for game, secret in ("dordle", "crane"), ("wordle", "cran"):
        with pytest.raises(BadRequestError) as refusal:
            client.review_notebook(game, ["slate"], secret=secret)
        assert refusal.value.field == "secret"


@pytest.mark.parametrize("kind", ["counts", "in-place-only", "marks", "total"])
def test_each_kind_of_feedback_is_derived(catalog, kind):
    game = catalog.game(rules={"length": 3, "alphabet_size": 2, "feedback_kind": kind})
    rng = random.Random(kind)
    for _ in range(30):
        secret, *probes = (tuple(map(int, f"{n:03b}")) for n in rng.sample(range(8), 3))
        probes += [secret] * rng.randint(0, 1)
        rows = [(probe, game.rules.feedback_rule.feedback(secret, probe)) for probe in probes]
        alone = catalog.notebook(game, map(game.text, probes), secret=secret)
        assert alone == catalog.notebook(game, rows) == catalog.notebook(game, rows, secret=secret)


@pytest.mark.parametrize(
    ("name", "rows", "secret", "message"),
    [
        ("wordle", ["slate", "trace=BBBBB"], "crane", r"row 2\): .* CRANE gives BGGYG"),
        ("jotto", ["caner=5,won"], "crane", r"row 1\): .* CRANE gives 5,not-won"),
        ("wordle", ["crane", "slate"], "crane", r"row 2\): .*no row follows"),
        ("dordle", ["crane", "moist", "slate"], "crane/moist", r"row 3\): row 2 won"),
        ("dordle", ["slate=BBGBG/BBBBB"], "crane/moist", r"row 1\): .* MOIST gives YBBYB"),
        ("fibble", ["slate"], "crane", r"row 1\): .* false marks, so its feedback cannot be"),
        ("fibble", ["slate=BBGBG"], "crane", "gives BBGBG, with 1 mark made false"),
        ("wordle", ["slat"], "crane", "'slat' has 4 symbols"),
    ],
)
def test_a_row_that_the_secret_does_not_give_is_named(catalog, name, rows, secret, message):
    with pytest.raises(InputError, match=message):
        catalog.notebook(catalog.game(name, None, WORDS), rows, secret=secret)


def test_what_the_rules_allow_a_row_to_say_is_kept(catalog):
    for name, rules, rows in [
        ("fibble", {}, ["slate=YBGBG", "crane=GGGGG,won"]),
        ("wordle", {}, ["slate=B?GBG"]),
        ("wordle", {"lies": {"max_wrong_rows": 1}}, ["slate=BBBBB", "trace=BGGYG"]),
    ]:
        game = catalog.game(name, None, WORDS | rules)
        assert catalog.notebook(game, rows, secret="crane") == catalog.notebook(game, rows)


def test_a_secret_outside_the_list_is_warned_of_and_joins_a_guessed_one(catalog):
    listed = catalog.notebook(catalog.game("wordle", None, WORDS), ["slate"], secret="crank")
    assert listed.warnings == ("CRANK is not among this game's secrets; check its spelling.",)
    guessed = catalog.notebook(catalog.game("wordle"), ["slate"], secret="zzzzq")
    assert guessed.has_candidate((25, 25, 25, 25, 16))
