"""The MCP tools, through the SDK's own client over HTTP."""

import json
import re
from random import Random

import pytest
from jsonschema import Draft202012Validator
from mcp import Client

from nextprobe import requests
from nextprobe.rpcs import RPCS
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.serving.web.tool_arguments import arguments_within, to_request
from nextprobe_solver import Limits
from nextprobe_solver.arena import Codebreaker, Mothfolio, Phase, RefusalError, Result, WordGuess
from support.mcp_client import with_client
from support.web import (
    call_tool,
)

TOOLS = "list_games suggest_probe list_candidates check_notebook deduce_facts review_notebook"
TOOLS += " generate_puzzles compute_feedback grade_probes"
MODES = ["auto", "legacy"]


def ask(address, name, **arguments):
    """The structured content and the text."""
    answer = call_tool(address, name, **arguments)
    assert not answer.get("isError"), answer
    return answer["structuredContent"], answer["content"][0]["text"]


@pytest.fixture(scope="module")
def tools(address):
    return {tool.name: tool for tool in with_client(address, Client.list_tools).tools}


def test_the_tools_are_read_only_and_flat(tools):
    assert list(tools) == TOOLS.split()
    for tool in tools.values():
        assert tool.annotations.read_only_hint
        Draft202012Validator.check_schema(tool.input_schema)
        for schema in tool.input_schema["properties"].values():
            assert schema.get("items", schema)["type"] not in ("object", "array")


def test_each_tool_about_an_open_game_lists_possible_secrets(tools):
    for tool in tools.values():
        listed = tool.input_schema["properties"]
        assert ("possible_secrets" in listed) == ("rows" in listed)


def test_the_schemas_stay_small(tools):
    """This text has about 4.1 characters to a token, and the first six tools get 2,000 tokens."""
    sent = [tool.model_dump(by_alias=True, exclude_none=True) for tool in tools.values()]
    assert len(json.dumps(sent[:6], separators=(",", ":"))) <= 8_200
    assert len(json.dumps(sent, separators=(",", ":"))) <= 10_400


def test_an_argument_that_no_schema_lists_is_explained_and_passes_the_schema(address, tools):
    answer, text = ask(address, "list_games")
    for rpc in (each for each in RPCS.values() if each.method in tools):
        for name in arguments_within(rpc.request.DESCRIPTOR):
            assert f"\n  {name}: {answer['arguments'][name]}" in text
    given = {"length": 2, "alphabet_size": 2, "secret_constraints": ["p1 > p2"]}
    Draft202012Validator(tools["list_candidates"].input_schema).validate(given)
    assert ask(address, "list_candidates", **given)[0]["candidates"] == ["10"]


def test_parts_name_their_boards(address):
    given = {"length": 2, "alphabet_size": 2, "boards": 2}
    answer, text = ask(address, "suggest_probe", **given, include_parts=True)
    win = {"feedback": "2,0", "count": 1, "board": 2, "chance": 0.25}
    assert answer["suggestions"][0]["parts"][-1] == win
    assert re.search(
        r"\nCandidates by feedback on board 2: 1,0: 2 \(50%\); .*2,0: 1 \(25%\)$", text
    )


def test_the_rows_that_an_agent_is_shown_are_rows_of_their_games(address, tools):
    shown = tools["suggest_probe"].description + "\n" + ask(address, "list_games")[1]
    paragraphs = re.findall(r'^ *([a-z\d-]+)[^:\n]*: ((?:round is .*?)?".*)', shown, re.M)
    examples = {
        (game, row) for game, text in paragraphs for row in re.findall(r'"([\w-]+=.*?)"', text)
    }
    assert {game for game, _ in examples} == {
        *("mothfolio", "codebreaker", "word-guess"),
        *("nerdle", "jotto", "word500", "quordle", "fibble", "wordle-peaks"),
    }
    for game, row in examples:
        assert ask(address, "check_notebook", game=game, rows=[row])[0]["state"] == "open"


def test_feedback_is_computed(address):
    codes = {"secret": "wedge", "probe": "dodge"}
    assert ask(address, "compute_feedback", game="wordle", **codes) == (
        {"feedback": "BBGGG"},
        "BBGGG",
    )
    anagram = {"game": "jotto", "secret": "least", "probe": "stale"}
    assert ask(address, "compute_feedback", **anagram)[1] == "5,not-won"


def test_raw_probes_are_graded(address, client):
    rows, probes = ["RRGB=1,1", "RYOG=0,2"], ["OPRB", "guess rrrr", "I think so", ""]
    (expected,) = client.grade_probes([requests.position("codebreaker", rows, probes)]).results
    answer, text = ask(address, "grade_probes", game="codebreaker", rows=rows, probes=probes)
    rewards = [grade["reward"] for grade in answer["grades"]]
    assert rewards == pytest.approx([grade.reward for grade in expected.grades], rel=1e-4)
    assert 1 == rewards[0] > rewards[1] > rewards[2] == rewards[3] == 0
    assert "Best probe: OPRB.\nProbe 1, OPRB: reward 1; regret 0.00 probes (optimal).\n" in text
    assert "\nProbe 3: reward 0; illegal, as " in text


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("compute_feedback", {"probe": "0012"}, "secret: missing"),
        ("compute_feedback", {"secret": "0012", "probe": "001"}, "probe: '001' has 3 symbols"),
        ("grade_probes", {"probes": []}, "probes: missing"),
        ("grade_probes", {"probes": ["0012", 12]}, "probes[1]: 12 is not a string"),
        ("grade_probes", {"probes": [""] * 2_001}, "probes: there are 2,001; the limit is 2,000"),
        ("grade_probes", {"probes": [""], "rows": ["001=1,1"]}, "rows[0] (row 1), its probe: "),
        ("grade_probes", {"probes": [""], "rows": ["0012=4,0"]}, "rows: this position has no best"),
        ("grade_probes", {"probes": [""], "game": "chess"}, "game: there is no game 'chess'"),
        ("grade_probes", {"probes": [""], "effort": "max"}, "effort: 'max' is not one of"),
    ],
)
def test_errors_of_feedback_and_grades_name_an_argument(address, tool, arguments, message):
    answer = call_tool(address, tool, **{"game": "mastermind"} | arguments)
    assert answer["isError"]
    assert answer["content"][0]["text"].startswith(message)


async def play_round(client, referee, **arguments):
    """Reads only the text of each answer. Gives the words that the referee rejected."""
    arguments |= {"game": referee.game.name, "rows": [], "rejected_words": [], "effort": "quick"}
    while referee.observe().phase is Phase.PLAYING:
        text = (await client.call_tool("suggest_probe", arguments)).content[0].text
        probe, action = re.search(r"^Play (\w+).*\naction: (.*)", text, re.M).groups()
        try:
            feedback = referee.act(action).rows[-1].feedback
        except RefusalError:
            assert probe not in arguments["rejected_words"]
            arguments["rejected_words"].append(probe)
        else:
            marks = " ".join(mark.name.lower() for mark in feedback.marks)
            arguments["rows"].append(f"{probe}={marks or feedback}")
    last = await client.call_tool("suggest_probe", arguments)
    assert last.structured_content["state"] == "solved"
    return arguments["rejected_words"]


@pytest.mark.parametrize("mode", MODES)
def test_a_run_of_mothfolio_is_won(address, mode):
    referee = Mothfolio(3)

    async def play(client):
        assert "suggest_probe" in client.instructions
        for round in range(1, 7):
            await play_round(client, referee, round=round)
            referee.act('{"type":"next"}' if round < 6 else '{"type":"bank"}')

    with_client(address, play, mode)
    assert (referee.observe().result, referee.observe().rounds_solved) == (Result.WIN, 6)


@pytest.mark.parametrize("hard", [False, True])
def test_codebreaker_is_won(address, hard):
    referee = Codebreaker(3, hard=hard)
    with_client(address, lambda client: play_round(client, referee))
    assert referee.observe().result is Result.WIN


def test_word_guess_is_won_through_rejections(address):
    opening = ask(address, "suggest_probe", game="word-guess", effort="quick")[0]["suggestions"][0]
    game = WordGuess().game
    words = {game.text(word) for word in game.rules.words.secrets} - {opening["probe"]}
    referee = WordGuess(1, words=sorted(words))
    rejected = with_client(address, lambda client: play_round(client, referee))
    assert (referee.observe().result, rejected[0]) == (Result.WIN, opening["probe"])


def test_advice_is_that_of_grpc_with_every_custom_rule(address, client):
    rules = {"length": 3, "alphabet_size": 5, "alphabet": list("vwxyz"), "max_probes": 3}
    rules |= {"feedback_kind": "marks", "probe_rule": "reuse-hints"}
    rules |= {"distinct_secret_symbols": True, "distinct_probe_symbols": False}
    scoring = {"last_probe_points": 7, "points_per_spare_probe": 3, "loss_points_per_in_place": 1}
    rows, options = ["vvw=YBB"], {"limit": 3, "strategy": "fewest-worst-case", "effort": "prove"}
    expected = client.suggest_probe(None, rows, rules=rules | {"scoring": scoring}, **options)
    answer, _ = ask(address, "suggest_probe", rows=rows, **rules, **scoring, **options)
    assert answer["candidate_count"] == expected.candidate_count.value == 6
    assert [(each["probe"], each["expected_score"]) for each in answer["suggestions"]] == [
        (each.probe.text, pytest.approx(each.expected_score, rel=1e-4))
        for each in expected.suggestions
    ]


def test_a_word_list_its_weights_and_the_words_seen_all_count(address):
    answer, text = ask(
        address,
        "deduce_facts",
        words=["light", "might", "night"],
        weights=[3, 1.0, 5],
        extra_probes=["lemon"],
        rejected_words=["night"],
        feedback_kind="marks",
    )
    assert answer["positions"][:2] == [{"L": 0.75, "M": 0.25}, {"I": 1}]
    assert (answer["symbols"]["L"], answer["symbols"]["N"]) == ([0, 1], [0, 0])
    assert "Position 1: L 75%, M 25%\n" in text
    assert "Copies in the secret, 0 to 1: L M\n" in text
    known = {"game": "wordle", "rows": ["zzzza=GGGGB"], "known_words": ["zzzzz"]}
    assert ask(address, "list_candidates", **known)[0]["candidates"] == ["ZZZZZ"]


def test_candidates_come_in_pages(address, client):
    notebook = {"game": "codebreaker", "rows": ["RRGB=1,1"], "page_size": 50}
    first, text = ask(address, "list_candidates", **notebook)
    token = text.rpartition("next_page_token: ")[2]
    second, _ = ask(address, "list_candidates", **notebook, page_token=token)
    expected = client.list_candidates("codebreaker", ["RRGB=1,1"]).candidates
    assert first["candidates"] + second["candidates"] == [code.text for code in expected]
    assert (first["next_page_token"], second.get("next_page_token")) == (token, None)


def test_a_count_that_is_not_exact_says_so(address):
    answer, _ = ask(address, "list_candidates", length=20, alphabet_size=20, page_size=1)
    assert answer["candidate_count"] == pytest.approx(20.0**20)
    assert answer["candidate_count_precision"] == "estimate"


def test_a_check_names_the_wrong_rows(address):
    answer, text = ask(
        address, "check_notebook", game="wordle", rows=["dodge=YBGGG"], secret="wedge"
    )
    assert answer["mismatches"] == [{"row": 1, "expected": "BBGGG"}]
    assert "present-before-correct" in answer["suspected_faults"]
    assert text.startswith("Verdict: invalid.\nRow 1 is wrong for the secret WEDGE")


def test_a_review_grades_each_row(address, client):
    rows = ["RRRR=1,0", "RYOG=0,2"]
    expected = client.review_notebook("codebreaker", rows).rows[0]
    answer, text = ask(address, "review_notebook", game="codebreaker", rows=rows)
    first, _ = answer["rows"]
    assert (first["candidates_before"], first["candidates_after"]) == (360, 240)
    assert first["regret"] == pytest.approx(expected.regret, rel=1e-4) != 0
    luck = f"luck {expected.luck:+.2f} probes"
    assert f"Row 1, RRRR=1,0: candidates 360 to 240; {luck}; regret 0." in text
    assert f"best probe {expected.best_probe.text}." in text


def test_a_guessed_dictionary_is_counted_in_plausible_secrets(address):
    rows = ["crane=BBBBB", "sloth=YBYYB"]
    _, text = ask(address, "review_notebook", game="wordle", rows=[*rows, "moist=GGGGG"])
    assert "MOIST=GGGGG: plausible secrets 5 to 1; luck +" in text
    assert "It took 3 probes: " in text
    _, text = ask(address, "suggest_probe", game="wordle", rows=rows, include_parts=True)
    assert "Plausible secrets by feedback: " in text
    _, text = ask(address, "list_candidates", game="wordle", rows=rows)
    assert "Set order to likeliest" in text


def test_what_agents_send_for_unset_is_unset(address):
    plain = ask(address, "check_notebook", game="mothfolio", round=1)
    empty = {"rows": None, "words": [], "secret": "", "feedback_kind": "", "length": None}
    assert ask(address, "check_notebook", game="mothfolio", round=1.0, **empty) == plain


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": None}, "game: missing; give a name from list_games, or custom rules such as"),
        ({"game": "wordle", "custom_feedback": "higher"}, "a JSON object with marks or counts"),
        (
            {"game": "wordle", "custom_feedback": '{"counts": [{"name": "n"}]}'},
            "custom_feedback.counts[0].when: missing",
        ),
        ({"game": " "}, "wordle-peaks, or give length and alphabet_size"),
        ({"game": "chess"}, "game: there is no game 'chess'; the games are bulls-and-cows"),
        ({"guesses": []}, "'guesses' is not an argument; use rows, a list of"),
        ({"known_words": "trade"}, "known_words: 'trade' is not a list of strings"),
        ({"rows": ["trade"]}, "rows[0] (row 1): 'trade' is not a row, as it has no feedback"),
        ({"rows": ["trade="]}, "rows[0] (row 1), its feedback: '' is empty"),
        ({"rows": [5]}, 'rows[0] (row 1): 5 is not a row, such as "0012=1,2"'),
        ({"max_wrong_rows": 1, "marks_per_row": 1}, "marks_per_row: it may not be set with max_wr"),
        ({"rows": [{"probe": "trade"}]}, "rows[0] (row 1), its feedback: missing"),
        ({"rows": ["trade=1,2"]}, "rows[0] (row 1), its feedback: '1,2' has 2 marks"),
        ({"rows": ["trade=GGGGG"] * 2}, "rows[1] (row 2): row 1 won the game"),
        ({"round": "two"}, "round: 'two' is not a whole number"),
        ({"round": -1}, "round: -1 is not a whole number from 1"),
        ({"length": 12}, "words: missing; a dictionary can be guessed for 4 to 8 letters"),
        ({"words": ["abc", "trade"]}, "words[0]: 'abc' has 3 letters"),
        ({"weights": [1]}, "weights: the weights number 1 and the words 0; give one weight for"),
        ({"game": "mastermind", "extra_probes": ["a"]}, "need a list of words to join"),
        ({"known_words": [1]}, "known_words[0]: 1 is not a string"),
        ({"last_probe_points": -1}, "last_probe_points: -1 is not a whole number from 0"),
        ({"feedback_kind": "pegs"}, "feedback_kind: 'pegs' is not one of counts, in-place-only"),
        ({"effort": "max"}, "effort: 'max' is not one of quick, normal, prove"),
        ({"limit": 101}, "limit: 101 is out of range"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_speaks_of_the_tools_own_arguments(address, arguments, message):
    answer = call_tool(address, "suggest_probe", **{"game": "wordle"} | arguments)
    text = answer["content"][0]["text"]
    assert answer["isError"]
    assert message in text
    assert not re.search(r"notebook\.|rules\.|\bsecrets", text)


def test_any_arguments_get_an_answer_or_an_error_in_their_own_terms(address, tools):
    random = Random(3)
    odd = [True, -1, 0, 2, 2**64, 0.5, "x", "marks", "a=1", [1], ["ab"], ["ab=1,0"], [None], {}]
    odd += [1, 40, "total", "consistent", ["01=1,0/x"], ["01=2,0,not-won"], [{"guess": "01"}]]
    games = [{"length": 2, "alphabet_size": 3}, {"words": ["ab", "ba"]}, {"length": 2}]
    path = r"(notebook|game|rules|words|lies|scoring)\.\w|board_feedbacks|\bits (text|won|in_place)"
    for _ in range(300):
        tool = tools[random.choice(TOOLS.split()[2:])]
        rpc = next(each for each in RPCS.values() if each.method == tool.name)
        names = list(arguments_within(rpc.request.DESCRIPTOR))
        needed = {"secret": "01", "probe": "ab", "probes": ["01", "ab"]}
        needed = {name: needed[name] for name in tool.input_schema.get("required", ())}
        arguments = {name: random.choice(odd) for name in random.sample(names, 2)}
        answer = call_tool(address, tool.name, **random.choice(games) | needed | arguments)
        text = answer["content"][0]["text"]
        assert not re.search(path, text), arguments
        assert not answer.get("isError") or re.match(r"\w+", text)[0] in names, arguments


def test_the_arguments_for_word_files_and_languages_set_their_fields():
    given = {"words_text": "ab ba", "ignore_accents": True, "same_symbols": ["ab"]}
    request = to_request(RPCS["ListCandidates"], given | {"order": "likeliest"}, Limits())
    rules = {"words": {"text": "ab ba"}, "ignore_accents": True, "same_symbols": ["ab"]}
    assert request.notebook.game.rules == pb.Rules(**rules)
    assert request.order == pb.ORDER_LIKELIEST


def test_a_conflict_names_constraints_and_offers_an_argument_that_exists(address):
    known = {"game": "mastermind", "rows": ["0011=0,?"], "constraints": ["p2 > 1", "p1 == 0"]}
    answer, text = ask(address, "check_notebook", **known)
    assert (answer["conflict_rows"], answer["conflict_constraints"]) == ([1], [2])
    assert "constraint 2" in text
    assert "set max_wrong_rows to 1" in text
    assert ask(address, "check_notebook", **known, max_wrong_rows=1)[0]["verdict"] == "valid"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("constraints", ["p9 == 1"]),
        ("constraints", ["p1 == 1"] * 257),
        ("secret_constraints", ["p1 +"]),
        ("probe_constraints", "p1 == 1"),
        ("max_wrong_rows", -1),
    ],
)
def test_an_error_in_a_constraint_or_in_the_lies_names_the_argument(address, name, value):
    answer = call_tool(address, "list_candidates", game="mastermind", **{name: value})
    assert answer["isError"]
    assert answer["content"][0]["text"].startswith(name)


def test_the_steps_of_a_word_game_speak_of_letters(address):
    rows = ["truck=BBGGG", "prowl=GBBBY"]
    _, text = ask(address, "deduce_facts", game="wordle", rows=rows, explain=True)
    assert "Step 3. The word has L (row 2), and the only place left for it is the second." in text


def test_a_puzzle_is_made_and_explained(address):
    game = {"game": "codebreaker", "secret_constraints": ["p1 == red"]}
    made, text = ask(address, "generate_puzzles", **game, count=2, seed=1, max_difficulty=2)
    puzzle, _ = made["puzzles"]
    assert f"{'; '.join(puzzle['rows'])}\nsecret: {puzzle['secret']}" in text
    facts, text = ask(address, "deduce_facts", **game, rows=puzzle["rows"], explain=True)
    assert ["".join(each) for each in facts["positions"]] == list(puzzle["secret"])
    assert {"position": 1, "symbol": "G"} in facts["steps"][0]["ruled_out"]
    assert f"Step 1. {facts['steps'][0]['reason']}" in text


def test_custom_feedback_is_an_object_or_its_json(address):
    custom = {"counts": [{"name": "high", "when": "probe > secret"}]}
    codes = {"game": "mastermind", "secret": "0055", "probe": "2233"}
    assert ask(address, "compute_feedback", **codes, custom_feedback=custom)[1] == "2"
    assert ask(address, "compute_feedback", **codes, custom_feedback={})[1] == "0,0"
    assert ask(address, "compute_feedback", **codes, custom_feedback=json.dumps(custom))[1] == "2"
