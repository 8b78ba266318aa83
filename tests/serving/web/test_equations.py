"""Every front reads a row whose probe holds an equals sign."""

from support.web import SERVICE, call_tool, send

ROW, SECRET = "52-34=18=BGBGGGYB", "12+34=46"


def test_the_client(client):
    assert SECRET in [code.text for code in client.list_candidates("nerdle", [ROW]).candidates]


def test_json(address):
    row = {"probe": {"text": "52-34=18"}, "feedback": {"text": "BGBGGGYB"}}
    body = {"notebook": {"game": {"name": "nerdle"}, "rows": [row]}}
    candidates = send(address, SERVICE + "ListCandidates", body).json["candidates"]
    assert SECRET in [code["text"] for code in candidates]


def test_a_tool(address):
    result = call_tool(address, "list_candidates", game="nerdle", rows=[ROW])
    assert SECRET in result["structuredContent"]["candidates"]
