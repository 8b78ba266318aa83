"""What a model wrote fails no call over HTTP or MCP."""

from support.web import SERVICE, call_tool, send

ROWS = ["0011=1,0", "0223=0,2"]
PROBES = [None, "", "3412"]


def test_http_grades_null_and_half_a_surrogate_pair(address):
    notebook = {"game": {"name": "mastermind"}, "rows": ROWS}
    body = {
        "positions": [{"notebook": notebook, "probes": [{"text": "\ud83d"}, "\ud83d", *PROBES]}]
    }
    (result,) = send(address, f"{SERVICE}GradeProbes", body).json["results"]
    assert [grade["reward"] for grade in result["grades"]] == [0, 0, 0, 0, 1]


def test_mcp_grades_null_too_and_names_no_proto_field(address):
    answer = call_tool(address, "grade_probes", game="mastermind", rows=ROWS, probes=PROBES)
    assert answer["content"][0]["text"].count("the probe is empty") == 2


def test_http_grades_any_reply_under_a_shared_game(address):
    replies = [None, "\ud83d", '\\"[' * 1_400_000 + "\\", "So [3412]."]
    positions = [{"notebook": {"rows": ROWS}, "replies": replies}]
    body = {"game": {"name": "mastermind"}, "positions": positions}
    (result,) = send(address, f"{SERVICE}GradeProbes", body).json["results"]
    assert [grade["reward"] for grade in result["grades"]] == [0, 0, 0, 1]


def test_mcp_grades_replies_alone(address):
    replies = ["{" * 100_000, "<guess>3412</guess>"]
    answer = call_tool(address, "grade_probes", game="mastermind", rows=ROWS, replies=replies)
    assert [grade["reward"] for grade in answer["structuredContent"]["grades"]] == [0, 1]
