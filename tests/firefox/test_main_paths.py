"""The main path of each view of the page, in Firefox."""

import re

import pytest

from browser.player import IS_SETTLED
from firefox.marionette import started_firefox
from support.held import eventually
from support.web import running

pytestmark = pytest.mark.firefox

ENTER = "\ue007"


class Player:
    def __init__(self, firefox, url):
        self.send = firefox.send
        self.url = url

    def run(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self.send("ExecuteScript", script=script, args=arguments)

    def settle(self):
        eventually(lambda: self.run(IS_SETTLED))

    def open(self, view, game):
        self.send("Navigate", url=f"{self.url}#{view}")
        self.settle()
        self.click(f"//option[@value='{game}']")

    def reload(self):
        self.send("Refresh")
        self.settle()

    def find(self, path):
        return self.send("FindElement", using="xpath", value=path)

    def click(self, path):
        [element] = self.find(path).values()
        self.send("ElementClick", id=element)
        self.settle()

    def press(self, *names):
        for name in names:
            self.click(f"//button[. = '{name}' or @aria-label = '{name}']")

    def double_click(self, name):
        move = {"type": "pointerMove", "x": 0, "y": 0}
        move["origin"] = self.find(f"//button[@aria-label = '{name}']")
        click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform("pointer", [move, *click, {"type": "pause", "duration": 200}, *click])

    def type(self, text):
        keys = text.replace("\n", ENTER)
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.perform("key", presses)

    def perform(self, device, actions):
        self.send("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])
        self.settle()

    def texts(self, selector):
        texts = "selector => [...document.querySelectorAll(selector)].map(e => e.textContent)"
        return self.run(texts, selector)

    @property
    def text(self):
        return self.texts("main")[0]


@pytest.fixture(scope="module")
def player(server, tmp_path_factory):
    with running() as web, started_firefox(tmp_path_factory.mktemp("profile")) as firefox:
        firefox.send("SetWindowRect", width=1280, height=900)
        yield Player(firefox, f"http://{web.http_address}/")


def test_solve(player):
    player.open("solve", "mothfolio")
    player.type("001211\n334501\n12")
    player.reload()
    assert "56 candidates" in player.text
    assert player.texts(".draft bdi") == ["1", "2"]
    player.press("Copy the action")
    eventually(lambda: '{"type":"guess","symbols":[1,2,1,3]}CopyCopied.' in player.text)
    player.press("Share")
    link = player.run("() => document.querySelector('dialog input').value")
    player.press("Close")
    player.double_click("Remove row 1")
    assert player.texts(".rows bdi") == [*"3345"]
    player.send("Navigate", url=link)
    eventually(lambda: player.texts(".rows bdi") == [*"00123345"])


def test_review(player):
    player.open("review", "codebreaker")
    player.type("RGBY=0,3\nGRYO=4,0")
    player.press("Review the game")
    assert "Solved in 2 probes" in player.text
    assert len(player.texts(".chart > li")) == 2


def test_play(player):
    player.open("play", "codebreaker")
    player.type("rrgg\n")
    assert player.texts(".rows bdi") == [*"RRGG"]
    while "Your score" not in player.text:
        player.press("Hint", "Use this probe", "Play")
    assert "Solved in" in player.text


def test_puzzles(player):
    player.open("puzzles", "mastermind")
    while "Show the next step" in player.text:
        player.press("Show the next step")
    left = player.texts(".grid [aria-pressed=false] .unseen")
    player.type("".join(re.search(r"out (\d)", each)[1] for each in left) + "\n")
    assert "Solved!" in player.text
