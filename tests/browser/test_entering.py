"""The row being entered holds only what the player gave, and typing always reaches it."""

from playwright.sync_api import expect

from browser.player import PHONE, playing

WORDS = "slate alert crane moist hoist joist buggy"
WORD_GAME = {"name": "wordle", "rules": {"words": {"text": WORDS}}}
ALERT = "A absent, L absent, E present, R absent, T absent"


def test_a_mark_that_was_not_entered_is_never_saved(player):
    player.start(WORD_GAME)
    for keys, cause in [
        ("slate", "The mark of position 1 is missing"),
        ("slategy", "The mark of position 3 is missing"),
        ("slategrybb", "The mark of position 2 is missing"),
        ("slateggybbb", "More was typed than the row holds"),
    ]:
        player.type(keys)
        expect(player.alert).to_contain_text(cause)
        assert player.rows() == []
    player.page.keyboard.type("slate gr")
    expect(player.alert).to_have_text("“r” is no mark. Give B, Y, G or ?.")
    player.type("ybb")
    gap = player.button("Position 2: L, no mark yet").locator(".symbol")
    absent = player.button("Position 4: T, absent").locator(".symbol")
    colour = "tile => getComputedStyle(tile).backgroundColor"
    assert gap.evaluate(colour) != absent.evaluate(colour)
    player.type("?")
    assert player.rows() == ["S correct, L unknown, A present, T absent, E absent"]
    assert player.alert.count() == 0


def test_no_stale_letter_joins_a_typed_row(player):
    player.start(WORD_GAME)
    player.press("Use this probe", "The game rejected it")
    assert player.draft() == ""
    player.page.keyboard.type("cra")
    player.press("Clear")
    player.type("alertbbybb")
    assert player.rows() == [ALERT]
    # The first letter of the new word is also a mark.
    player.page.keyboard.type("mo")
    player.press("Edit row 1")
    player.reload()
    player.type("buggybbbbb")
    assert player.rows() == ["B absent, U absent, G absent, G absent, Y absent"]
    assert player.draft() == "MO"
    player.press("Use this probe")
    player.type("alertbbybb")
    assert player.rows()[1] == ALERT


def test_a_double_press_acts_once(browser, web):
    with playing(browser, web.http_address, viewport=PHONE, has_touch=True) as player:
        player.start({"name": "mastermind"}, "0012=1,1", "3345=0,1", "1213=1,1")
        player.double_click(player.button("Remove row 1"))
        assert len(player.rows()) == 2
        player.double_click(player.page.locator(".parts button").first)
        supposed = player.page.locator(".supposed li")
        assert (len(player.rows()), supposed.count()) == (2, 1)
        player.double_click(player.button("5"))
        assert player.draft() == "55"

        player.open("play", "mastermind")
        player.page.keyboard.type("0011")
        player.double_click(player.button("Play"))
        assert (len(player.rows()), player.draft()) == (1, "")


def test_a_finger_or_a_key_that_presses_twice_acts_once(player):
    """Not every browser counts such presses, so the page goes by their time and place."""
    player.start({"name": "mastermind"}, "0012=1,1", "3345=0,1")
    player.page.evaluate("""() => {
        const find = name => document.querySelector(`[data-key="${name}"]`);
        for (const button of [find("Remove-0"), find("key-3")]) {
            button.dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch"}));
            button.dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1}));
        }
    }""")
    player.settle()
    assert (len(player.rows()), player.draft()) == (1, "")


def test_typing_goes_to_the_row_and_arrows_go_through_the_games(player):
    player.open("play", "codebreaker")
    games = player.field("Game")
    element = games.element_handle()
    games.focus()
    player.page.keyboard.press("ArrowDown")
    player.settle()
    assert element.evaluate("list => list === document.activeElement && list.value") == (
        "codebreaker-hard"
    )
    player.type("bgryo")
    assert (games.input_value(), len(player.rows())) == ("codebreaker-hard", 1)

    held = []
    player.page.route("**/PlayGame", lambda route: held.append(route), times=1)
    with player.page.expect_request("**/PlayGame"):
        games.select_option("mastermind")
    player.page.keyboard.type("0011\n2")
    held[0].continue_()
    player.settle()
    assert (len(player.rows()), player.draft()) == (1, "2")

    player.open("review")
    player.field("Game").focus()
    player.page.keyboard.type("crane")
    assert player.field("Rows").input_value() == "crane"
    assert player.field("Game").input_value() == "wordle"


def test_a_paste_anywhere_takes_the_place_of_one_that_was_refused(player):
    player.start({"name": "mastermind"})
    paste = """text => {
        const event = new Event("paste", {bubbles: true});
        event.clipboardData = {getData: () => text};
        document.body.dispatchEvent(event);
    }"""
    player.page.evaluate(paste, "0092=1,1")
    expect(player.alert).to_contain_text("0092")
    player.page.evaluate(paste, "0012=1,1")
    player.settle()
    assert player.rows() == ["0 0 1 2: 1 in place, 1 elsewhere"]
    assert (player.alert.count(), player.field("Rows to add").input_value()) == (0, "")


def test_custom_feedback_is_entered_and_drawn_from_its_description(player):
    up, down = {"name": "up", "when": "secret > probe"}, {"name": "down", "when": "secret < probe"}
    rules = {"length": 2, "alphabetSize": 4}
    player.start({"rules": {**rules, "customFeedback": {"counts": [up, down]}}})
    player.type("12 1,0")
    assert player.rows() == ["1 2: 1 up, 0 down"]
    expect(player.card("Best probe")).to_contain_text("3 candidates")

    player.start({"rules": {**rules, "customFeedback": {"marks": [up, down, {"name": "hit"}]}}})
    player.press("1", "2", "Mark up", "Mark hit", "Add row")
    assert player.rows() == ["1 up, 2 hit"]
    expect(player.card("Notebook").get_by_role("listitem")).to_contain_text("1up2hit")
    player.press("3", "2", "Mark hit", "Mark hit", "Add row")
    expect(player.card("Best probe")).to_contain_text("Solved")
