from support.held import light_server
from support.web import MCP_HEADERS, SERVICE, send, tool_call


def test_an_anonymous_server_still_checks_the_origin_of_mcp():
    def mcp(path="/mcp", **headers):
        headers |= MCP_HEADERS | {"Host": "solver.example"}
        return send(server.http_address, path, tool_call("list_games", {}), headers)

    with light_server(http_port=0, allow_anonymous=True) as server:
        assert mcp().status == mcp(Origin="http://localhost:6274").status == 200
        # After DNS rebinding, a page's origin is the very host that it asks for.
        for origin in "https://site.example", "http://solver.example", "null":
            for reply in mcp(Origin=origin), mcp("/mcp/", Origin=origin):
                assert reply.status == 403
                assert "--token-file" in reply.json["error"]["message"]
        page = {"Origin": "https://site.example"}
        assert send(server.http_address, SERVICE + "ListGames", b"", page).status == 200
