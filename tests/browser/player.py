"""A person at the page, who finds each control by its role and its name."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from support.toolchains import ROOT

AXE = ROOT / "server/page/node_modules/axe-core/axe.min.js"
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 860}
IS_SETTLED = """() => document.querySelector("nav [aria-current]")?.hash === location.hash
    && !document.querySelector("[data-running]")"""
_NOTEBOOK = {"rows": [], "rejectedWords": [], "constraints": []}
_NOTEBOOK["game"] = {"rules": {"length": 1, "alphabetSize": 2}}
SMALL_GAME = json.dumps({"format": 1, "state": {"notebook": _NOTEBOOK, "past": []}})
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
            start = f"if (location.host) localStorage['nextprobe.solve'] ??= '{SMALL_GAME}'"
            self.page.add_init_script(start)
        self.page.goto(f"{self.url}#{view}")
        self.settle()
        if game is not None:
            self.choose("Game", game)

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

    def rows(self):
        """The rows of the first list, as a screen reader hears them."""
        items = self.page.get_by_role("list", name="Rows").first.get_by_role("listitem")
        return items.evaluate_all(
            "items => items.map(item => [...item.querySelectorAll('[role=img]')]"
            ".map(each => each.ariaLabel).join(': '))"
        )

    def saved(self, view):
        return json.loads(self.page.evaluate(f"localStorage['nextprobe.{view}']"))["state"]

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
