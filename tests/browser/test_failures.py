"""What the page does with bad input, hostile text, and a server that is slow or will not answer."""

import base64
import json
import zlib

import pytest
from playwright.sync_api import expect

from browser.player import PHONE, SMALL_GAME, playing
from nextprobe_server.serving import Tokens
from support.held import eventually, light_server
from support.web import metric, running

MARKUP = "<img/src=x/onerror=alert(1)>"


def link_to(notebook, format=1):
    packed = zlib.compress(json.dumps({"format": format, "notebook": notebook}).encode())
    return "solve?notebook=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def test_bad_input_is_explained_and_kept(player):
    player.open(game="mastermind")
    player.type("001")
    expect(player.alert).to_have_text("Enter all 4 symbols first.")
    player.type("211")
    assert player.alert.count() == 0
    for text, cause in [
        ("3345=0,1\n3395=0,1", "Line 2: '3395'"),
        ("3345", "Row 2 has no feedback"),
        ("# nothing", "no rows"),
    ]:
        player.paste(text)
        expect(player.alert).to_contain_text(cause)
        assert (player.field("Rows to add").input_value(), len(player.rows())) == (text, 1)
    player.constrain("p9 == 1")
    expect(player.alert.last).to_contain_text("Constraint 1: at character 1: expected a position")
    assert player.field("Constraint").input_value() == "p9 == 1"
    player.constrain("p2 =! 3")
    expect(player.alert.last).to_contain_text("write !=")
    player.constrain("p2 != 3")
    assert player.alert.count() == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("crâne".encode("utf-16"), "UTF-8"),
        (b"", "is empty"),
        ("word,meaning\ncrane,bird", "column"),
    ],
)
def test_a_bad_word_file_is_explained_in_the_open_form(player, content, cause):
    player.open("review")
    player.load_words(content)
    expect(player.page.get_by_role("dialog").get_by_role("alert")).to_contain_text(cause)


def test_a_bad_link_is_explained_and_leaves_the_notebook(player):
    player.open(game="mastermind")
    player.type("001211")
    game = {"name": "mastermind"}
    for link, cause in [
        (link_to({"game": game})[:-9], "damaged"),
        ("solve?notebook=%%%", "damaged"),
        (link_to({"game": game, "constraints": [" " * 5_000_000]}), "damaged"),
        (link_to({"game": game}, format=2), "newer release"),
        (link_to({"game": {"name": MARKUP}}), "<img"),
        (link_to({"game": game, "rows": 7}), "not a list"),
    ]:
        player.open(link)
        expect(player.alert).to_contain_text(cause)
        assert len(player.rows()) == 1


def test_a_link_whose_rules_are_refused_leaves_its_game_playable(player):
    player.open(game="mastermind")
    player.open(link_to({"game": {"name": "codebreaker", "rules": {"length": 999}}}))
    expect(player.alert).to_contain_text("Length: ")
    player.choose("Game", "codebreaker")
    assert (player.alert.count(), player.field("Game").input_value()) == (0, "codebreaker")


def test_a_link_with_null_fields_opens_and_can_be_undone(player):
    player.start(SMALL_GAME, "0011=2,0")
    player.open(link_to({"game": SMALL_GAME, "rows": None, "constraints": None}))
    player.reload()
    assert player.saved("solve")["undo"]
    player.press("Undo")
    assert len(player.rows()) == 1


def test_a_link_that_found_no_server_opens_at_the_next_try(player):
    player.store(SMALL_GAME)
    player.page.route("**/ReadNotebook", lambda route: route.abort(), times=2)
    player.open(link_to({"game": SMALL_GAME, "rows": [{"text": "0011=2,0"}]}))
    player.press("Try again")
    assert player.rows() == ["0 0 1 1: 2 in place, 0 elsewhere"]


def test_review_shows_the_game_that_it_was_given_while_the_server_is_away(player):
    player.store({"name": "mastermind"})
    player.open("review", "codebreaker")
    player.field("Rows").fill("RGBY 1,1")
    player.press("Review the game")
    player.open("solve")
    player.type("001211")
    player.page.route("**/ReadNotebook", lambda route: route.abort(), times=1)
    player.press("Review")
    shown = [player.field(label).input_value() for label in ("Game", "Rows")]
    assert (shown, player.card("Skill and luck").count()) == (["mastermind", "0012=1,1"], 0)
    player.press("Try again")
    expect(player.card("Skill and luck")).to_contain_text("From 1,296 to 230")


def test_a_refused_row_is_told_of_although_the_next_was_typed_ahead(player):
    player.open("play", "mini-nerdle")
    held = []
    player.page.route("**/PlayGame", lambda route: held.append(route), times=1)
    player.page.keyboard.type("1+1=11\n4*7=28\n12-3=9\n")
    held[0].continue_()
    expect(player.card("Find the secret").get_by_role("listitem")).to_have_count(2)
    player.settle()
    (message,) = player.alert.all_inner_texts()
    assert message.startswith("1+1=11 was not taken.")
    assert "comes to 2" in message
    player.type("6+7=13")
    assert (len(player.rows()), player.alert.count()) == (3, 0)


@pytest.mark.usefixtures("axe")
def test_hostile_names_stay_text_in_every_view(player):
    names = [MARKUP, "</bdi><script>", '"]__proto__', "constructor"]
    game = {"rules": {"length": 2, "alphabet": names}}
    rows = [{"probe": {"symbols": [0, 1]}, "feedback": {"inPlace": 1, "elsewhere": 0}}]
    player.page.set_viewport_size(PHONE)
    player.open(link_to({"game": game, "rows": rows}))
    assert player.rows() == [f"{MARKUP} </bdi><script>: 1 in place, 0 elsewhere"]
    assert player.findings() == []
    player.press(*names[2:])
    player.type("00")
    player.press("Review")
    expect(player.card("Skill and luck")).to_contain_text(MARKUP)
    planted = player.page.locator("main img, main script")
    assert planted.count() == 0
    for view, *actions in ("play", "Give up", "Show the secret"), ("puzzles", "Show the next step"):
        player.open(view, "Your own rules")
        player.press("Rules and words")
        player.field("Names of the symbols").fill(" ".join(names))
        player.press("Apply", *actions)
        assert planted.count() == 0


def test_the_policy_forbids_markup_from_strings(player):
    player.open("review")
    with pytest.raises(Exception, match="TrustedHTML"):
        player.page.evaluate("document.body.innerHTML = '<b>'")
    player.errors.clear()


def test_a_server_that_is_down_or_busy_loses_no_row(browser, server):
    with running() as web:
        address = web.http_address
    with playing(browser, address) as player:
        with running(http_port=int(address.rpartition(":")[2])):
            player.open(game="mastermind")
        player.type("001211")
        expect(player.alert).to_contain_text("cannot be reached")
        with running(http_port=int(address.rpartition(":")[2])):
            busy = {"status": 429, "headers": {"Retry-After": "3"}, "json": {"message": "Full."}}
            player.page.route("**/SuggestProbe", lambda route: route.fulfill(**busy), times=1)
            player.press("Try again")
            assert player.rows() == ["0 0 1 2: 1 in place, 1 elsewhere"]
            expect(player.alert).to_have_text("The server is busy. Try again in 3 s.")
            player.press("Try again")
            expect(player.card("Best probe")).to_contain_text("230 candidates")


def test_an_error_is_beside_its_cause_and_goes_with_the_next_success(player):
    player.open("play", "codebreaker")
    player.page.route("**/PlayGame", lambda route: route.abort(), times=1)
    player.press("Give up", "Show the secret")
    expect(player.card("Find the secret").get_by_role("alert")).to_be_in_viewport(ratio=1)
    player.type("rrgg")
    assert (len(player.rows()), player.alert.count(), player.button("Try again").count()) == (
        1,
        0,
        0,
    )
    player.press("Give up", "Show the secret", "Take it back")
    player.type("bbyy")
    assert len(player.rows()) == 2


def test_a_token_is_asked_for_once(browser, server):
    token = "sesame"
    with (
        running(tokens=Tokens([token])) as web,
        playing(browser, web.http_address) as player,
    ):
        player.page.goto(player.url + "#review")
        player.button("Cancel").last.click()
        expect(player.alert).to_have_text("This server needs a token.")
        player.button("Try again").click()
        player.field("Token").fill("wrong")
        player.button("Continue").click()
        expect(player.alert).to_contain_text("did not accept")
        player.field("Token").fill(f" {token} ")
        player.press("Continue")
        player.reload()
        assert player.page.get_by_role("dialog").count() == 0
        assert token not in player.page.evaluate("JSON.stringify(localStorage)")


def test_long_work_shows_progress_and_cancelling_stops_the_search(browser, server):
    with light_server(http_port=0) as web, playing(browser, web.http_address) as player:
        player.store({"name": "mastermind"})
        player.page.goto(player.url + "#solve")
        expect(player.card("Best probe").get_by_role("progressbar")).to_be_visible()
        eventually(lambda: metric(web.http_address, "nextprobe_searches_running") > 0)
        player.card("Best probe").get_by_role("button", name="Cancel").click()
        expect(player.alert).to_have_text("Cancelled.")
        eventually(lambda: metric(web.http_address, "nextprobe_searches_running") == 0)


def test_progress_and_errors_come_into_view_from_below_the_window(player):
    player.page.set_viewport_size({"width": 360, "height": 500})
    player.store({"name": "mastermind"})
    player.page.route("**/SuggestProbe", lambda route: None, times=1)
    player.page.goto(player.url + "#solve")
    expect(player.page.get_by_role("progressbar")).to_be_in_viewport()
    expect(player.card("Best probe")).not_to_be_in_viewport()
    player.button("Cancel").click()
    expect(player.alert).to_be_in_viewport()
    player.press("Put this away")
    expect(player.alert).not_to_be_in_viewport()
    player.open("review")
    player.open("solve")
    player.press("Try again")
    expect(player.card("Best probe")).to_contain_text("1,296 candidates")


def test_a_late_answer_never_replaces_a_newer_one(player):
    player.open(game="mastermind")
    # The next advice arrives whole, even though its call was aborted, but only when it is released.
    player.page.evaluate("""() => {
        const real = fetch;
        window.fetch = async (url, options) => {
            if (window.release || !url.endsWith("SuggestProbe")) return real(url, options);
            const body = await (await real(url, {...options, signal: null})).json();
            await new Promise(resolve => window.release = resolve);
            return {ok: true, json: async () => body};
        };
    }""")
    player.page.keyboard.type("001211\n")
    player.page.wait_for_function("() => 'release' in window")
    player.type("334501")
    player.page.evaluate("release(), new Promise(resolve => setTimeout(resolve))")
    player.settle()
    expect(player.card("Best probe")).to_contain_text("56 candidates")


def test_storage_that_is_damaged_or_full_stops_nothing(player):
    player.store(SMALL_GAME)
    player.open("review")
    player.page.evaluate("localStorage['nextprobe.solve'] = '{broken'")
    player.page.evaluate("""localStorage['nextprobe.play'] = '{"format":1,"state":{"game":0}}'""")
    player.page.evaluate("localStorage['nextprobe/solve/mastermind@1'] = '{broken'")
    player.reload()
    player.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error() } }")
    player.open("solve", "mastermind")
    player.type("001211")
    expect(player.alert).to_contain_text("would not save")
    assert len(player.rows()) == 1
