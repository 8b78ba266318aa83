import re

import pytest
from playwright.sync_api import expect

from browser.player import playing
from support.installing import install_wheel
from support.programs import started
from support.web import get


@pytest.mark.wheel
def test_the_page_works_from_a_wheel_with_an_empty_cache(browser, tmp_path, monkeypatch):
    install_wheel(tmp_path, monkeypatch, "[web]")
    with started("venv/bin/nextprobe", "web", "--no-browser", "--port", "0") as web:
        address = re.search(r"http://(\S+)/", web.stdout.readline())[1]
        with playing(browser, address) as player:
            player.page.set_default_timeout(600_000)
            player.open(game="mothfolio")
            player.type("001211", "334501")
            expect(player.card("Best probe")).to_contain_text("Proven optimal")
            assert player.best() == "Moon Leaf Moon Drop"
        assert "/nextprobe.v1.SolverService/PlayGame" in get(address, "/openapi.json").json["paths"]
