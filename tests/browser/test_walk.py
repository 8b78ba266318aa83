"""A seeded random walk over Solve and Play, in two tabs, never loses or invents a row."""

from collections import defaultdict
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from random import Random

from playwright.sync_api import expect

from browser.player import playing
from support.held import eventually
from support.seeds import TIMES
from support.web import running

ACTIONS = 25 * TIMES
GAMES = "mastermind", "bulls-and-cows"
SECRET = "1350"
MOST_ROWS = 5


@dataclass
class Work:
    """The plain model of one game in one view. A row is the keys that enter it."""

    rows: list = field(default_factory=list)
    typed: str = ""
    past: list = field(default_factory=list)

    def become(self, rows):
        self.past.append(self.rows)
        self.rows = rows


class Walk:
    def __init__(self, player, client, restart):
        self.random = Random(1)
        self.client = client
        self.restart = restart
        self.works = defaultdict(Work)
        self.tabs = [player, player.new_tab()]
        self.views = {}
        self.games = {}
        player.store({"name": GAMES[0]})
        for tab in self.tabs:
            for view in "play", "solve":
                tab.open(view, GAMES[0])
                self.games[tab, view] = GAMES[0]
            self.views[tab] = "solve"
        self.tab = player

    @property
    def view(self):
        return self.views[self.tab]

    @property
    def game(self):
        return self.games[self.tab, self.view]

    @property
    def work(self):
        return self.works[self.view, self.game]

    def row_from(self, typed):
        """Give a row that starts with these keys, and that neither wins nor contradicts."""
        secret = SECRET
        if self.view == "play":
            seed = self.tab.saved("play", self.game)["seed"]
            secret = self.client.play_game(self.game, seed=seed, give_up=True).secrets[0].text
        probe = secret
        while probe == secret:
            spare = [each for each in "012345" if each not in typed[:4]]
            probe = typed[:4] + "".join(self.random.sample(spare, 4 - len(typed[:4])))
        if self.view == "play":
            return probe
        in_place = sum(map(str.__eq__, probe, secret))
        return f"{probe}{in_place}{len({*probe} & {*secret}) - in_place}"

    def type_the_rest(self):
        row = self.row_from(self.work.typed)
        self.tab.page.keyboard.type(row[len(self.work.typed) :])
        self.work.become([*self.work.rows, row])
        self.work.typed = ""

    def type_a_row(self):
        self.type_the_rest()
        self.tab.page.keyboard.type("\n" * self.random.choice([1, 2]))

    def submit_by_a_double_click(self):
        self.type_the_rest()
        self.tab.double_click(self.tab.button("Play" if self.view == "play" else "Add row"))

    def type_a_part(self):
        typed = self.work.typed
        row = self.row_from(typed)
        self.work.typed = row[: self.random.randrange(len(typed), len(row))]
        self.tab.page.keyboard.type(self.work.typed[len(typed) :])
        if 0 < len(self.work.typed) < 4 and self.random.random() < 0.5:
            self.tab.type("")

    def type_while_the_server_is_stopped(self):
        with self.restart():
            self.type_the_rest()
            self.work.typed = self.row_from("")[:2]
            self.tab.page.keyboard.type(f"\n{self.work.typed}")
            expect(self.tab.alert).to_contain_text("cannot be reached")
        self.tab.press("Try again")

    def change_the_game(self):
        self.games[self.tab, self.view] = GAMES[self.game == GAMES[0]]
        self.tab.choose("Game", self.game)

    def change_the_view(self):
        self.views[self.tab] = "play" if self.view == "solve" else "solve"
        self.tab.open(self.view)

    def change_the_tab(self):
        self.tab = self.tabs[self.tab is self.tabs[0]]

    def reload(self):
        self.tab.reload()

    def remove_by_a_double_click(self):
        at = self.random.randrange(len(self.work.rows))
        self.tab.double_click(self.tab.button(f"Remove row {at + 1}"))
        self.work.become(self.work.rows[:at] + self.work.rows[at + 1 :])

    def suppose_by_a_double_click(self):
        self.tab.double_click(self.tab.page.locator(".parts button").first)

    def undo(self):
        self.tab.press("Undo")
        self.work.rows = self.work.past.pop()

    def start_anew(self):
        self.tab.press(
            *["Give up", "Show the secret", "New game"] if self.view == "play" else ["Clear"]
        )
        self.work.become([])
        self.work.typed = ""

    def choices(self):
        choices = [self.change_the_game, self.change_the_view, self.change_the_tab, self.reload]
        if len(self.work.rows) < MOST_ROWS:
            choices += [self.type_a_row, self.type_a_part, self.submit_by_a_double_click]
            choices += [self.type_a_row, self.type_while_the_server_is_stopped]
        else:
            choices += [self.start_anew]
        if self.view == "solve" and self.work.rows:
            choices += [self.remove_by_a_double_click, self.undo]
        if self.view == "solve" and self.tab.page.locator(".parts button").count():
            choices += [self.suppose_by_a_double_click]
        return choices

    def shown(self, tab):
        size = 4 if self.views[tab] == "play" else 6
        rows = ["".join(filter(str.isdigit, row))[:size] for row in tab.rows()]
        return tab.field("Game").input_value(), rows, tab.draft()

    def check(self):
        for tab in self.tabs:
            game = self.games[tab, self.views[tab]]
            work = self.works[self.views[tab], game]
            expected = game, work.rows, work.typed
            tab.settle()
            if tab is not self.tab:  # The other tab follows a moment later.
                eventually(lambda: self.shown(tab) == expected)  # noqa: B023
                tab.settle()
            assert self.shown(tab) == expected


def test_a_random_walk_never_loses_or_invents_a_row(browser, client):
    with ExitStack() as servers:
        address = servers.enter_context(running()).http_address

        @contextmanager
        def restart():
            servers.close()
            yield
            servers.enter_context(running(http_port=int(address.rpartition(":")[2])))

        with playing(browser, address) as player:
            walk = Walk(player, client, restart)
            for _ in range(ACTIONS):
                action = walk.random.choice(walk.choices())
                print(action.__name__, walk.view, walk.game)
                action()
                walk.check()
