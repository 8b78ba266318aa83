"""What matters is in the window, and can be told apart."""

import pytest
from playwright.sync_api import expect

from browser.player import PHONE

TOPS = "nodes => nodes.map(node => Math.round(node.getBoundingClientRect().top))"


def abreast(locator):
    tops = locator.evaluate_all(TOPS)
    return tops.count(tops[0])


def test_boards_fit_the_width_and_the_keys_show_what_each_knows(player, client):
    player.page.set_viewport_size({"width": 1280, "height": 800})
    player.open("play", "octordle")
    probes = "stare", "cloud", "minty", "whelp", "brick", "fudge", "jumpy", "glyph", "waltz"
    player.page.keyboard.type("\n".join(probes) + "\n")
    expect(player.page.get_by_role("main")).to_contain_text("4 probes left")
    editor = player.page.get_by_role("group", name="Your probe")
    for size, count in ({"width": 1280, "height": 800}, 8), (PHONE, 2):
        player.page.set_viewport_size(size)
        player.page.keyboard.type("c")
        assert abreast(player.page.locator(".by-board > div")) == count
        expect(editor).to_be_in_viewport(ratio=0.99)

    game = client.play_game("octordle", probes, seed=player.saved("play")["seed"])
    names = {"B": "absent", "Y": "present", "G": "correct"}
    first = enumerate(game.notebook.rows[0].board_feedbacks, 1)
    marks = [f"{names[feedback.text[0]]} on board {board}" for board, feedback in first]
    expect(player.button(", ".join(["S", *marks]))).to_be_visible()


def test_a_nerdle_row_fits_the_narrowest_phone(player):
    player.page.set_viewport_size({"width": 320, "height": 640})
    player.start({"name": "nerdle"}, "52-34=18=BYBBBGYB")
    codes = player.page.locator("main .code").all()
    assert {abreast(code.locator(".symbol")) for code in codes[:3]} == {8}


@pytest.mark.usefixtures("axe")
def test_long_names_are_shown_whole(player):
    player.page.set_viewport_size(PHONE)
    names = [f"northern-light-{each}" for each in "abc"]
    player.start({"rules": {"length": 3, "alphabet": names}}, f"{' '.join(names)}=1,1")
    is_cut = "names => names.some(name => name.scrollWidth > name.clientWidth)"
    assert not player.page.locator(".symbol bdi").evaluate_all(is_cut)
    assert player.findings() == []


def test_a_list_in_another_script_has_its_own_keys(player):
    player.start({"name": "wordle", "rules": {"words": {"text": "слово книга"}}})
    keys = player.page.get_by_role("toolbar", name="Keys").locator(".unseen")
    assert keys.all_text_contents() == [*sorted(set("СЛОВОКНИГА")), "Erase"]
