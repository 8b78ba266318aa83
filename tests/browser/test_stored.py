"""What the page of release 0.1.0 kept in a browser, and the links that it gave, open whole."""

import json

import pytest
from playwright.sync_api import expect

from support.toolchains import ROOT

STORED = ROOT / "tests/release/stored/page"
LINKS = json.loads((STORED / "links.json").read_text())
CODEBREAKER_ROWS = [
    "red green blue yellow: 1 in place, 2 elsewhere",
    "green red yellow orange: 1 in place, ? elsewhere",
]


def restore(player, storage):
    script = f"if (location.host && !localStorage.length) Object.assign(localStorage, {storage})"
    player.page.add_init_script(script)


@pytest.fixture
def returning(player):
    """A player whose browser holds the release's storage."""
    restore(player, (STORED / "storage.json").read_text())
    return player


def test_a_notebook_opens_with_its_undo_history(returning):
    returning.open("solve")
    assert returning.rows() == CODEBREAKER_ROWS
    expect(returning.page.get_by_role("main")).to_contain_text("21 candidates and 8 probes left.")
    returning.press("Undo")
    assert returning.rows() == CODEBREAKER_ROWS[:1]
    expect(returning.card("Notebook").get_by_role("listitem").last).to_contain_text("p1 != R")
    # The history also held another game, and each is now kept by itself.
    returning.reload()
    assert returning.rows() == CODEBREAKER_ROWS[:1]
    returning.choose("Game", "Your own rules")
    expect(returning.card("Best probe")).to_contain_text("2 candidates")
    assert returning.page.evaluate("Object.keys(localStorage).join()").count("nextprobe.") == 0


def test_the_old_entries_stay_while_the_new_ones_cannot_be_saved(returning):
    returning.page.add_init_script("""{
        const real = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, text) {
            if (key.startsWith("nextprobe/")) throw new Error("full");
            real.call(this, key, text);
        };
    }""")
    returning.open("solve")
    returning.reload()
    assert returning.rows() == CODEBREAKER_ROWS
    expect(returning.alert).to_contain_text("would not save")


def test_an_entry_that_has_no_room_costs_no_other_view_its_work(returning):
    returning.page.add_init_script("""{
        const real = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, text) {
            if (key === "nextprobe/solve/codebreaker@1") throw new Error("full");
            real.call(this, key, text);
        };
    }""")
    returning.open("play")
    assert len(returning.rows()) == 2
    returning.reload()
    assert len(returning.rows()) == 2
    returning.open("solve")
    assert returning.rows() == CODEBREAKER_ROWS


def test_a_review_a_game_and_a_puzzle_go_on_where_they_were(returning):
    returning.open("review")
    expect(returning.field("Rows")).to_have_value("RGBY\nRGYO\nGRYO")
    expect(returning.field("Secret")).to_have_value("gryo")
    expect(returning.card("Skill and luck")).to_contain_text("Solved in 3 probes")

    returning.open("play")
    assert returning.rows() == [
        "red green blue yellow: 1 in place, 1 elsewhere",
        "orange purple red green: 0 in place, 3 elsewhere",
    ]

    returning.open("puzzles")
    assert returning.rows() == [
        "5 2 5 3: 0 in place, 1 elsewhere",
        "3 3 3 4: 1 in place, 0 elsewhere",
        "4 4 0 4: 1 in place, 2 elsewhere",
        "1 1 1 5: 0 in place, 0 elsewhere",
    ]
    assert returning.card("Your notes").get_by_role("button", pressed=True).count() == 5
    assert returning.card("Solution").get_by_role("listitem").count() == 1
    expect(returning.card("Puzzle")).not_to_contain_text("This is a new puzzle")


@pytest.mark.parametrize(
    "game",
    [
        {"name": "wordle", "rules": {"words": {"text": "crane crate trace moist hoist"}}},
        {"name": "mastermind", "rules": {"distinctProbeSymbols": True}},
        {"name": "mastermind", "rules": {"probeConstraints": ["p1 != 0"]}},
    ],
)
def test_a_puzzle_that_its_seed_no_longer_gives_is_replaced_and_the_player_is_told(player, game):
    notes = {"crossed": ["1:3"], "steps": 1, "ending": "solved"}
    entry = {"format": 1, "state": {"game": game, "level": 0, "seed": 11, **notes}}
    restore(player, json.dumps({"nextprobe.puzzles": json.dumps(entry)}))
    player.open("puzzles")
    player.reload()
    expect(player.card("Puzzle")).to_contain_text("This is a new puzzle")
    kept = player.saved("puzzles")
    assert [kept[name] for name in ("game", *notes)] == [game, [], 0, ""]
    player.press("New puzzle")
    expect(player.card("Puzzle")).not_to_contain_text("This is a new puzzle")


@pytest.mark.parametrize(
    ("name", "rows", "state"),
    [
        ("constraints", CODEBREAKER_ROWS, "21 candidates and 8 probes left."),
        # The link holds a word list, and a rejected word that would fit.
        ("words", ["M absent, O absent, I absent, S absent, T present"], "2 candidates and 5"),
        ("boards", ["0 0 1: 0 in place, 1 elsewhere", "1 2 3: 1 in place, 1 elsewhere"], "1 of 2"),
    ],
)
def test_a_shared_link_opens(player, name, rows, state):
    player.page.goto(player.url + LINKS[name])
    player.settle()
    assert player.rows("Board 2" if name == "boards" else "Rows") == rows
    expect(player.page.get_by_role("main")).to_contain_text(state)
