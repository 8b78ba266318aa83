"""`play` and `bench` referee a game in their own process, so it must be the server's game."""

import pytest

from nextprobe_server.service import Service
from nextprobe_server.serving import Server
from nextprobe_solver import Catalog, Solver


@pytest.mark.parametrize("command", ["bench", "play --watch --seed 1"])
def test_a_game_that_differs_from_the_servers_is_refused(cli, games_dir, command):
    file = games_dir / "coins.toml"
    with Server(Service(Solver(Catalog(games_dir)))) as server:
        line = f"{command} coins --games games --server {server.address}"
        file.write_text(file.read_text().replace("Two", "A pair"))
        assert cli(line).status == 0

        file.write_text(file.read_text() + "distinct_secret_symbols = true\n")
        result = cli(line)
    assert (result.status, result.out) == (2, "")
    assert "the server's coins is not the game of that name here" in result.err
