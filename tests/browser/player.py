"""A person at the page, who finds each control by its role and its name."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from support.toolchains import ROOT

AXE = ROOT / "server/page/node_modules/axe-core/axe.min.js"
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 860}
IS_SETTLED = """() => document.querySelector("nav [aria-current]")?.hash === location.hash
    && !document.querySelector("[data-running]")"""
SMALL_GAME = {"rules": {"length": 4, "alphabetSize": 2}}
STORE = """([view, state]) => {
    const put = (name, state) =>
        localStorage[`nextprobe/${view}/${name}`] = JSON.stringify({format: 2, state});
    put(`${state.game.name ?? ""}@1`, state);
    put("recent", [{name: state.game.name}]);
    sessionStorage.clear();
}"""
DRAFT = """() => {
    const draft = document.querySelector(".editor:not([hidden]) .draft");
    const tiles = [...draft.querySelector(".code").querySelectorAll("bdi")];
    const probe = draft.querySelector("[role=img]")?.ariaLabel.replaceAll(" ", "");
    const counts = [...draft.querySelectorAll(".counts :checked + span")];
    const text = nodes => nodes.map(node => node.textContent).join("");
    return (tiles.length && probe || text(tiles)) + text(counts);
}"""
SEEDS = "{ let draws = 0; Math.random = () => (++draws * 0.137) % 1; }"

expect.set_options(timeout=60_000)


class Player:
    def __init__(self, page, url):
        self.page, self.url, self.errors, self.requests = page, url, [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._on_console)
        page.on("request", lambda request: self.requests.append(request.url))

    def _on_console(self, message):
        # Chromium logs each call that fails, whatever the page then makes of it.
        is_call = "/nextprobe.v1." in message.location["url"]
        if message.type in ("error", "warning") and not is_call:
            self.errors.append(message.text)

    def open(self, view="solve", game=None):
        if game and view == "solve" and self.page.url == "about:blank":
            # This spares the search of the default game, whose advice is the dearest.
            self.store(SMALL_GAME)
        self.page.goto(f"{self.url}#{view}")
        self.settle()
        if game is not None:
            self.choose("Game", game)

    def store(self, game, *rows):
        """Leaves the page, and stores a notebook of a game that has no stages."""
        self.page.goto(f"{self.url}page/icon.svg")
        notebook = {"game": game, "rejectedWords": [], "constraints": []}
        state = {**notebook, "rows": [{"text": row} for row in rows], "undo": [], "redo": []}
        self.page.evaluate(STORE, ["solve", state])

    def start(self, game, *rows):
        self.store(game, *rows)
        self.open()

    def new_tab(self):
        tab = Player(self.page.context.new_page(), self.url)
        tab.errors = self.errors
        tab.requests = self.requests
        return tab

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        self.page.wait_for_function(IS_SETTLED, polling=10)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def card(self, title):
        return self.page.get_by_role("region", name=title, exact=True)

    @property
    def alert(self):
        return self.page.get_by_role("alert")

    def press(self, *names):
        for name in names:
            self.button(name).click()
            self.settle()

    def double_click(self, locator):
        """The second click comes once the page has moved, and lands on whatever is there then."""
        locator.hover()
        for count in 1, 2:
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)
            self.settle()

    def set_rules(self, values):
        self.press("Rules and words")
        self.unfold("More rules")
        for label, value in values.items():
            self.field(label).fill(value)
        self.press("Apply")

    def choose(self, label, value):
        self.field(label).select_option(value)
        self.settle()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).evaluate("s => s.parentNode.open = true")

    def type(self, *rows):
        for keys in rows:
            self.page.keyboard.type(keys)
            self.page.keyboard.press("Enter")
            self.settle()

    def paste(self, text):
        self.unfold("Paste rows")
        self.field("Rows to add").fill(text)
        self.press("Add these rows")

    def constrain(self, text):
        self.unfold("What else you know")
        self.field("Constraint").fill(text)
        self.press("Add the constraint")

    def load_words(self, content, label="Word file"):
        self.press("Rules and words")
        content = content.encode() if isinstance(content, str) else content
        file = {"name": "words.txt", "mimeType": "text/plain", "buffer": content}
        self.field(label).set_input_files(file)
        self.press("Apply")

    def rows(self, name="Rows"):
        """The rows of the first card, as a screen reader hears them."""
        items = self.page.locator(".card").first.get_by_role("list", name=name).locator("li")
        return items.evaluate_all(
            "items => items.map(item => [...item.querySelectorAll('[role=img]')]"
            ".map(each => each.ariaLabel).join(': '))"
        )

    def draft(self):
        """The symbols and the counts of the row being entered."""
        return self.page.evaluate(DRAFT)

    def saved(self, view, game=None):
        name = self.field("Game").input_value() if game is None else game
        return json.loads(self.page.evaluate(f"localStorage['nextprobe/{view}/{name}@1']"))["state"]

    def best(self, card="Best probe"):
        return self.card(card).get_by_role("img").first.get_attribute("aria-label")

    def findings(self):
        """What axe finds, and whether the page is wider than the screen."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        nodes = [
            (each["id"], node["html"]) for each in found["violations"] for node in each["nodes"]
        ]
        spare = self.page.evaluate("innerWidth - document.documentElement.scrollWidth")
        return nodes + ([("too wide", -spare)] if spare < 0 else [])


@contextmanager
def playing(browser, address, **options):
    """Fails if the page logged an error, or called any other host."""
    with browser.new_context(**{"viewport": DESKTOP, **options}) as context:
        context.set_default_timeout(60_000)
        context.add_init_script(SEEDS)
        player = Player(context.new_page(), f"http://{address}/")
        yield player
    assert player.errors == []
    assert [url for url in player.requests if not url.startswith(player.url)] == []
