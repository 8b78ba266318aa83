import io
import json
import random
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToJson

from nextprobe import requests
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.cli.notebook_files import NotebookFile
from nextprobe_solver import Catalog, InputError
from support.random_games import random_code

CATALOG = Catalog()
SIGNALS = ["0012=1,2", "3345=0,1"]
WORDS = ["GUESS=BBYBB", "BLACK=BGGBB"]


@pytest.fixture
def rows(tmp_path):
    def rows(text, name="mothfolio", rules=None):
        path = tmp_path / "notebook"
        path.write_bytes(text.encode())
        return NotebookFile(str(path)).rows(CATALOG.game(name, None, rules, words_optional=True))

    return rows


@pytest.mark.parametrize(
    "between", ["=", " = ", "\t", ",", ", ", ";", ":", "->", " → ", " ", " | "]
)
@pytest.mark.parametrize("inside", [",", " "])
@pytest.mark.parametrize("number", ["", "{}. ", "{}) ", "{} ", "{},", "#{} ", "Row {}: "])
def test_separators_and_row_numbers(rows, number, inside, between):
    for joiner in "", inside:
        lines = (
            f"{number.format(n)}{joiner.join(row[:4])}{between}{row[5:].replace(',', inside)}"
            for n, row in enumerate(SIGNALS, 1)
        )
        assert rows("\n".join(lines)) == SIGNALS


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff0012=1,2\r\n\r\n3345=0,1\r\n",
        "0012=1,2\r3345=0,1",
        "# a note\n0012=1,2  # close\n// another\n#1111=0,0\n3345=0,1 // far",
        "[0,0,1,2]=1,2\n[3,3,4,5]=0,1",
        '["Star", "Star", "Moon", "Leaf"] 1B2W\ndrop drop sun ring: 1 white, 0 black',
        'probe,feedback\n"0012","1,2"\n,\n3345,0,1',
        "sep=;\nGuess;In place;Elsewhere\n0012;1;2\n;;\n3345;0;1",
        "guess,white,black\n0012,2,1\n3345,1,0",
        "Guess White Black\n0012 2 1\n3345 1 0",
        "feedback\tprobe\ttime\n1,2\t0012\t9:30\n0,1\t3345\t9:31",
        "#,probe,black,white,note\n1,0012,1,2,good\n2,3345,0,1",
        "#,probe,black,white\n#DIV/0!,0012,1,2\n#N/A,3345,0,1",
        ",probe,black,white\n0,0012,1,2\n1,3345,0,1",
        "p1,p2,p3,p4,black,white\n0,0,1,2,1,2\n3,3,4,5,0,1",
        "| # | Probe | Feedback |\n|---|---|---|\n| 1 | 0012 | 1,2 |\n| 2 | 3345 | 0,1 |",
        "```csv\nprobe,black,white\n0012,1.0,2.0\n3345,0.0,1.0\n```",
        '```json\n// mine\n[["0012", 1.0, 2.0], "3345=0,1"]\n```',
        "PROBE=FEEDBACK\n0012=1,2\n3345=0,1",
        '["0012=1,2", "3345 0,1"]',
        '[["0012", "1,2"], [[3, 3, 4, 5], [0, 1]]]',
        '[["0012", 1, 2], {"Guess": "3345", "Black": 0, "White": 1, "time": 4}]',
        '[{"symbols": [0,0,1,2], "inPlace": 1, "elsewhere": 2}, {"probe": "3345", "feedback": '
        '{"in_place": 0, "elsewhere": 1, "marks": [], "text": ""}}]',
        '{"game": null, "history": ["0012=1,2", "3345=0,1"]}',
    ],
)
def test_notebooks_as_people_save_them(rows, text, capsys):
    assert rows(text) == SIGNALS
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "text",
    [
        "guess,result\nguess,bbybb\nblack,bggbb",
        "guess ⬛⬛🟨⬛⬛\nblack ⬜🟩🟩⬜⬜",
        "guess --Y--\nblack -> -GG--",
        "guess black black yellow black black\nblack black green green black black",
        "1 guess 00100\n2 black 02200",
        '[{"word": "guess", "marks": [0,0,1,0,0]}, {"word": "black", "feedback": '
        '["absent", "correct", "correct", "absent", "absent"]}]',
        '[{"probe": {"text": "guess"}, "feedback": {"marks": [3,3,2,3,3]}}, ["black", {"marks": '
        '["MARK_ABSENT", "MARK_CORRECT", "MARK_CORRECT", "MARK_ABSENT", "MARK_ABSENT"]}]]',
    ],
)
def test_words_and_marks(rows, text):
    assert rows(text, "wordle") == WORDS


def test_colours_are_not_taken_for_a_header(rows):
    text = "black,white,red,green,blue,1,2\nwhite black red green blue 1 black 2 white"
    assert rows(text, "codebreaker-hard") == ["KWRGB=1,2", "WKRGB=1,2"]


@pytest.mark.parametrize(
    ("name", "line"),
    [("codebreaker-hard", "black white red green blue"), ("wordle", "guess black green black")],
)
def test_nor_is_a_row_with_a_slip(rows, name, line):
    with pytest.raises(InputError, match="line 1"):
        rows(line, name)


def test_punctuation_may_be_a_symbol(rows):
    rules = {"length": 2, "alphabet": list("#-=")}
    assert rows("#-=1,0\n-==0,1", "", rules) == ["#-=1,0", "-==0,1"]


@pytest.mark.parametrize(
    "text",
    [
        "52-34=18=GYBBGGGG",
        "1. 52 - 34 = 18 -> GY--GGGG",
        "# Monday\n52-34=18 21002222 # close",
        "sep=;\nguess;result\n52-34=18;GYBBGGGG",
        "| guess | result |\n|--------|--------|\n| 52-34=18 | GYBBGGGG |\n========",
        '["52-34=18=GYBBGGGG"]',
    ],
)
def test_an_equation_may_be_a_probe(rows, text):
    assert rows(text, "nerdle") == ["52-34=18=GYBBGGGG"]


def test_a_listed_word_may_be_all_punctuation(rows):
    rules = {"alphabet": list("-+"), "words": {"secrets": ["-+"]}, "feedback_kind": "marks"}
    assert rows("|--|--|\n-+=--", "", rules) == ["-+=BB"]


def test_a_title_is_passed_over_aloud(rows, capsys):
    assert rows("Mothfolio, signal five\n\n0012=1,2\n3345=0,1") == SIGNALS
    assert "line 1, 'Mothfolio, signal five', is taken for a title" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("001 1,2\n3345 0,1", "line 1: .*3 symbols"),
        ("0012\n3345 0,1", "line 1: '0012' is not a row"),
        ("0019=1,2", "line 1: .*unknown symbol '9'"),
        ("#1 0012=1", "line 1: '1' is not this game's feedback"),
        ("0012=1,2\n\nwell done", "line 3: 'well done' is not a row"),
        ("0012=1,2 3345=0,1", "line 1"),
        ("0012 2B", "line 1: '2B' can mean"),
        ("0012 1,2\n3 3 3 4 5 0,1", "line 2: .*number all or none"),
        ("3 3 3 4 5 0,1", "line 1: the first row starts with 3"),
        ("1. 0012 1,2\n1. 3345 0,1", "line 2: row 1 follows row 1"),
        ("p1,p2,p3,p4,white,black\n0,0,1,2,2,1", "line 2: .*does not follow its header"),
        ("probe,black,white\n0012,,2", "line 2: give the count in place"),
        ("0012,1", "line 1: '1' is not this game's feedback"),
        ("Dear diary", "no line that is a row"),
        ("x " * 2000, "line 1: .*longer than"),
        ("0012=1,2\n" * 257, "more than 256 rows"),
        ('{"rows": ["0012=1,2",\n]}', "line 2, column 1 is not valid JSON"),
        ('{"rows": [], "rows": ["0012=1,2"]}', "'rows' twice"),
        ('{"game": "mothfolio", "moves": ["0012=1,2"]}', "'moves'.* but no "),
        ('{"0012": "1,2"}', 'no "rows"'),
        ('{"game": "mothfolio", "probe": "0012", "feedback": "1,2"}', 'no "rows"'),
        ('{"rows": "0012=1,2"}', "rows: .* is not a list"),
        ('{"game": 5, "rows": []}', "game.name"),
        ('{"rules": [], "rows": []}', "game.rules"),
        ('["0012=1,2", null]', r"\(row 2\): None is not"),
        ('[[12, "1,2"]]', "12 is a number"),
        ('[{"probe": "0012"}]', "feedback .*missing"),
        ('[{"probe": "0012", "white": 1}]', "in place"),
        ('[{"probe": "0012", "black": true, "white": 1}]', "True"),
        ('[{"probe": "0012", "guess": "0013", "feedback": "1,2"}]', "given twice"),
        ("[" * 100_000, "too deeply"),
    ],
    ids=lambda text: text[:40],
)
def test_what_is_not_a_row_is_named(rows, text, cause):
    with pytest.raises(InputError, match=f"notebook: .*{cause}"):
        rows(text)


@pytest.mark.parametrize(
    ("name", "title", "line", "row"),
    [
        ("wordle", "Wordle 1,900 X/6*", "⬛🟨⬛⬛🟩 CRANE", "CRANE=BYBBG"),
        ("nerdle", "nerdlegame 728 3/6", "⬛🟪⬛⬛⬛🟩🟪⬛ 52-34=18", "52-34=18=BYBBBGYB"),
        ("word500", "Word500 123 4/8", "crane 1 1 3", "CRANE=1,1"),
    ],
)
def test_a_shared_result_loses_its_title_and_its_link_but_no_row(
    rows, capsys, name, title, line, row
):
    assert rows(f"{title}\n\n{line}\n\nhttps://example.com #{name}", name) == [row]
    assert capsys.readouterr().err.count("is taken for a") == 2
    with pytest.raises(InputError, match="line 3"):
        rows(f"{title}\n\n{line[1:]}", name)


@pytest.mark.parametrize("name", [game.name for game in CATALOG.games()])
def test_a_notebook_of_each_game_as_it_is_typed_pasted_and_saved(rows, name):
    game, rng = CATALOG.game(name, words_optional=True), random.Random(name)
    rule, boards = game.rules.feedback_rule, game.rules.boards
    codes = [random_code(rng, game.rules) for _ in range(2 + boards)]
    pairs = [
        (game.text(probe), "/".join(str(rule.feedback(secret, probe)) for secret in codes[2:]))
        for probe in codes[:2]
    ]

    def lines(form, head="", end="\n", styled=str):
        each = (form.format(probe, styled(x), n) for n, (probe, x) in enumerate(pairs, 1))
        return head + end.join(each) + end

    def squares(names):
        return lambda marks: marks.translate(dict(zip(b"BYG", names, strict=True)))

    records = [{"guess": probe, "feedback": feedback} for probe, feedback in pairs]
    variants = [
        *[lines("{} {}").lower(), lines("{2}. {0} -> {1}", "My game\n"), lines("{}:\xa0{}  ")],
        lines('{2},"{0}","{1}"', "\ufeffTurn,Guess,Result\r\n", "\r\n"),
        lines("{1}\t{0}", "feedback\tprobe\n"),
        lines("| {} | {} |", "| Guess | Result |\n|---|---|\n"),
        *[json.dumps(records), json.dumps({"rows": pairs}), "\n".join(map(json.dumps, records))],
    ]
    if rule.gives_hints:
        names = ":white_large_square:", ":blue_square:", ":large_orange_square:"
        variants.append(lines("{1} ||{0}||", f"{name} 900 4/20\n\n", styled=squares("⬛🟨🟩")))
        variants.append(lines("{} {}", styled=squares(names)))
    for text in variants:
        assert rows(text, name) == lines("{}={}").split(), text


@pytest.mark.parametrize(
    ("start", "unit", "cause"),
    [
        ("", "0 ", "longer than"),
        ("", "#\n", "more than 5,000 lines"),
        ("", "0012=1,2\n", "more than 256 rows"),
        ("", "probe,black,white\n", "more than 32 headers"),
        ("[", "{},", "too many values"),
        ('["', "0 ", "the limit is 4,096"),
    ],
)
def test_a_file_of_the_largest_size_is_refused_without_being_read(rows, start, unit, cause):
    with pytest.raises(InputError, match=cause):
        rows(start + unit * ((2**24 - 4) // len(unit)) + '"]')


def test_a_line_with_two_readings_is_refused(rows):
    rules = {"length": 2, "alphabet": ["1", "2", "black"], "feedback_kind": "in-place-only"}
    with pytest.raises(InputError, match=r"line 1: .* can mean 1 2=1 or 2 black=1"):
        rows("1 2 black 1", "", rules)


@pytest.mark.parametrize("command", ["suggest", "candidates", "check", "deduce"])
def test_the_command_lines_rows_follow_the_files(cli, command):
    Path("game.json").write_text('{"game": "mothfolio", "round": 5, "rows": ["0012=1,0"]}')
    plain = cli(f"{command} mothfolio --round 5 0012=1,0 0345=4,0")
    assert plain.status == 0
    assert cli(f"{command} 0345=4,0 --notebook game.json") == plain


def test_standard_input(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbfRRGB 1 1\r\n")))
    assert cli("candidates codebreaker --notebook -") == cli("candidates codebreaker RRGB=1,1")


@pytest.mark.parametrize("as_in_proto", [False, True])
def test_the_contracts_own_json(cli, connection, as_in_proto):
    rules = {"max_probes": 3, "probe_rule": "reuse-hints"}
    game = requests.game("wordle", rules=rules, words=["those", "chose", "prose"])
    feedback = pb.Feedback(marks=[3, 3, 3, 1, 1], text="BBBGG")
    request = requests.check_notebook(
        game, [("geese", feedback)], rejected_words=["prose"], secret="chose"
    )
    for message, flags in (request, ""), (request.notebook, "--secret chose"):
        options = {"preserving_proto_field_name", "use_integers_for_enums"}
        options.add("always_print_fields_with_no_presence")
        Path("n.json").write_text(MessageToJson(message, **dict.fromkeys(options, as_in_proto)))
        answer = cli(f"check --notebook n.json --json {flags}").json
        sent = connection.check_notebook(request)
        assert answer == json.loads(MessageToJson(sent, always_print_fields_with_no_presence=True))


def test_options_override_the_file_but_its_game_must_agree(cli):
    saved = {"game": "mothfolio", "round": 1, "rules": {"length": 2}, "rows": [], "date": "today"}
    Path("n.json").write_text(json.dumps(saved))

    def count(flags):
        return cli(f"candidates --notebook n.json --json {flags}").json["candidateCount"]["value"]

    assert (count("Mothfolio"), count("--round 5"), count("--length 3")) == (4**2, 6**2, 4**3)
    refused = cli("candidates codebreaker --notebook n.json")
    assert refused.status == 2
    assert "the file's game is 'mothfolio'" in refused.err
    assert "['date'] are ignored" in refused.err


def test_a_game_that_only_the_server_has(cli, games_dir):
    from nextprobe_server.service import Service
    from nextprobe_server.serving import Server
    from nextprobe_solver import Solver

    Path("rows.txt").write_text("H T 0 2\n")
    with Server(Service(Solver(Catalog(games_dir)))) as server:
        result = cli(f"candidates coins --notebook rows.txt --server {server.address}")
        typed = cli(f"candidates coins 'H T: WW' --server {server.address}")
    assert result.out.splitlines()[1:] == ["TH"]
    assert typed == result


@pytest.mark.parametrize(("round", "row"), [(1, "red B=1,0"), (2, "red B C=1,1")])
def test_a_servers_own_game_is_read_with_its_round_and_its_aliases(cli, round, row):
    from nextprobe_server.service import Service
    from nextprobe_server.serving import Server
    from nextprobe_solver import Solver

    Path("staged.toml").write_text(
        'format = 1\nrules = { length = 3, alphabet = ["A", "B", "C"] }\n'
        'aliases = { A = ["red"] }\n'
        "stages = [{ last_round = 1, rules = { length = 2 } }]\n"
    )
    Path("rows.txt").write_text(row)
    line = f"candidates staged --round {round} --notebook rows.txt"
    with Server(Service(Solver(Catalog(Path.cwd())))) as server:
        remote = cli(f"{line} --server {server.address}")
    assert remote.status == 0, remote.err
    assert remote == cli(f"{line} --games .")
