"""The rules form and the page's storage change only the lies that they name."""

import json

from playwright.sync_api import expect

WORDS = "crane\ncrate\ngrate\nmoist\n"


def lies_in_form(player):
    player.press("Rules and words")
    player.unfold("More rules")
    labels = "Rows that may be wrong", "False marks in each row"
    return [player.field(label).input_value() for label in labels]


def open_fibble(player, **rules):
    game = {"name": "fibble", "rules": {"words": {"text": WORDS}, **rules}}
    notebook = {"game": game, "rows": [], "rejectedWords": [], "constraints": []}
    # This is format 1, in which a kind of lie that is left out is 0.
    saved = json.dumps({"format": 1, "state": {"notebook": notebook, "past": []}})
    player.page.add_init_script(
        f"if (location.host) localStorage['nextprobe.solve'] ??= {json.dumps(saved)}"
    )
    player.open()


def test_fibble_keeps_its_false_mark_until_that_field_is_changed(player):
    open_fibble(player)
    assert lies_in_form(player) == ["0", "1"]
    player.field("Rows that may be wrong").fill("1")
    player.press("Apply")
    expect(player.alert).to_contain_text(
        "False marks in each row: it may not be set with “Rows that may be wrong”, and in this "
        "game it is 1; set “False marks in each row” to 0, or set “Rows that may be wrong” to 0."
    )
    player.field("False marks in each row").fill("0")
    assert player.alert.count() == 0
    player.press("Apply")
    assert lies_in_form(player) == ["1", "0"]


def test_a_rule_that_a_refusal_names_can_be_changed_in_the_form(player):
    player.open("review", "codebreaker")
    player.set_rules({"Boards": "2"})
    expect(player.alert).to_contain_text("set “Points for a loss” to 0")
    player.field("Points for a loss").fill("0")
    player.press("Apply")
    assert player.saved("review")["game"]["rules"]["boards"] == 2


def test_a_stored_notebook_states_all_of_its_lies(player):
    open_fibble(player, lies={"maxWrongRows": 1})
    assert lies_in_form(player) == ["1", "0"]
