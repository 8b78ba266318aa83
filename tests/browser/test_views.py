"""Reviewing, playing and puzzles, and how accessible every view is."""

import re

import pytest
from playwright.sync_api import expect

from browser.player import DESKTOP, PHONE


def hundredths(text):
    return round(100 * float(text.replace("\N{MINUS SIGN}", "-")))


def test_a_review_charts_the_grades_of_the_service(player):
    player.open("review", "mothfolio")
    player.field("Rows").fill("0011=1,0\n0223=0,2\n2415=0,2")
    player.press("Review the game")
    player.reload()
    rows = player.page.get_by_role("list", name="Grades").get_by_role("listitem")
    expect(rows).to_contain_text(["0012, it lost 0.06", "As good as the best", "lost 0.19"])
    expect(rows).to_contain_text(["Unlucky: \N{MINUS SIGN}0.11 probes", " probes.", " probes."])
    share = "bar => parseFloat(getComputedStyle(bar, '::before').width) / bar.offsetWidth"
    widths = [bar.evaluate(share) for bar in rows.locator(".bar:not(.centred)").all()]
    assert widths == pytest.approx([0.941, 1, 0.812], abs=0.01)


def test_a_review_takes_probes_and_a_secret_or_the_notebook(player):
    player.open("review", "codebreaker")
    player.field("Rows").fill("RGBY\nRGYO\nGRYO")
    player.press("Review the game")
    expect(player.alert).to_contain_text("feedback")
    player.field("Secret").fill("gryo")
    player.press("Review the game")
    expect(player.card("Skill and luck")).to_contain_text("Solved in 3 probes")

    player.open("solve", "mastermind")
    player.type("001211")
    player.press("Review")
    expect(player.card("Skill and luck")).to_contain_text("From 1,296 to 230")


def test_a_review_without_a_list_counts_plausible_secrets(player):
    player.open("review", "wordle")
    player.field("Rows").fill("stare BYGGY\nheart GGGGG")
    player.press("Review the game")
    for text in "From 2 to 1 plausible", "Probes of luck+1.", "Lucky: +":
        expect(player.card("Skill and luck")).to_contain_text(text)


def test_the_totals_of_a_review_are_those_of_its_rows(player):
    player.open("review", "wordle")
    player.field("Rows").fill("stare\nlight\nmight\nnight\nfight\ntight")
    player.field("Secret").fill("tight")
    player.press("Review the game")
    card = player.card("Skill and luck")
    totals = card.locator("dd").all_inner_texts()[1:]
    expected, lost, luck, chance = (hundredths(each.strip("%")) for each in totals)
    rows = card.get_by_role("list", name="Grades").inner_text()

    def total(pattern):
        return sum(map(hundredths, re.findall(pattern, rows)))

    assert total(r"saved (\S+) probes") > 0
    assert lost == total(r"lost (\S+) probes") - total(r"saved (\S+) probes")
    assert (luck, chance) == (total(r": (\S+) probes"), total(r"lost (\d+)%"))
    assert expected + lost - luck == 600
    expect(card).not_to_contain_text("rejected")


def test_a_row_that_the_game_dealt_is_not_the_players_skill(player):
    player.open("review", "fibble")
    player.load_words("crane crate trace react slate moist")
    player.field("Rows").fill("moist GBBBY\ncrate GGGGG")
    player.press("Review the game")
    for text in "The game played this row.", "Best probes1 of 1":
        expect(player.card("Skill and luck")).to_contain_text(text)


def test_a_game_is_won_by_its_hints_and_then_reviewed(player):
    player.open("play", "codebreaker")
    player.type("rgbb")
    first = player.rows()
    player.reload()
    player.press("Rules and words", "Apply")
    player.choose("Game", "mastermind")
    player.choose("Game", "codebreaker")
    assert player.rows() == first
    while player.button("Hint").count():
        player.press("Hint", "Use this probe", "Play")
    assert player.rows()[-1].endswith("4 in place, 0 elsewhere")
    count = len(player.rows())
    expect(player.card("Find the secret")).to_contain_text(f"score is {110 - 10 * count}")
    player.press("Review this game")
    expect(player.card("Skill and luck")).to_contain_text(f"Solved in {count} probes")
    player.open("play")
    player.press("New game")
    assert player.rows() == []


def test_a_refused_probe_costs_no_turn_and_giving_up_shows_the_secret(player, client):
    player.open("play", "mini-nerdle")
    player.type("1+1=11")
    expect(player.alert).to_contain_text("1+1=11: its left side comes to 2, not 11")
    expect(player.page.get_by_role("img", name="1 + 1 = 1 1")).to_be_visible()
    assert player.rows() == []
    player.press("Give up", "Show the secret")
    game = client.play_game("mini-nerdle", seed=player.saved("play")["seed"], give_up=True)
    expect(player.page.get_by_role("img", name=" ".join(game.secrets[0].text))).to_be_visible()


def test_each_board_of_a_game_shows_its_own_rows(player, client):
    player.open("play", "quordle")
    game = client.play_game("quordle", seed=player.saved("play")["seed"], give_up=True)
    words = list(dict.fromkeys(each.text for each in game.secrets))
    player.type(*words)
    boards = player.page.locator(".by-board ol").all()
    heights = [board.get_by_role("listitem").count() for board in boards]
    assert heights == [words.index(each.text) + 1 for each in game.secrets]
    player.press("Review this game")
    expect(player.card("Skill and luck")).to_contain_text("All 4 boards are solved")


def test_the_steps_of_a_puzzle_leave_its_secret(player):
    player.open("puzzles", "mastermind")
    player.field("Next puzzle").select_option("Easy")
    player.press("New puzzle")
    rows = player.rows()
    player.press("Cross out 0 at position 1", "Cross out 0 at position 1", "Show the next step")
    expect(player.card("Puzzle")).to_contain_text("Step 1")
    player.reload()
    assert (player.rows(), player.card("Solution").get_by_role("listitem").count()) == (rows, 1)
    while player.button("Show the next step").count():
        player.press("Show the next step")
    left = player.card("Your notes").get_by_role("button", pressed=False).all_text_contents()
    secret = "".join(re.search(r"out (\d)", each)[1] for each in left)
    assert len(secret) == 4

    player.type(rows[0].split(":")[0].replace(" ", ""))
    expect(player.alert).to_contain_text("does not fit row 1, which would then be: 4 in place")
    expect(player.card("Solution")).to_contain_text("After its probe, a row has how many")
    player.type(secret)
    expect(player.card("Puzzle")).to_contain_text("Solved!")


def test_a_hard_word_puzzle_is_solved_from_its_first_row_to_its_word(player):
    player.open("puzzles", "wordle")
    player.field("Next puzzle").select_option("Hard")
    player.press("New puzzle")
    while player.button("Show the next step").count():
        player.press("Show the next step")
    steps = player.card("Solution").locator(".steps li").all_text_contents()
    assert re.match(r"Row 1 \([A-Z]{5}\) shows that", steps[0])
    player.type(re.search(r"(?:only|the word is) ([A-Z]{5})", steps[-1])[1].lower())
    expect(player.card("Puzzle")).to_contain_text("Solved!")


def test_only_puzzles_that_can_be_made_are_offered_and_each_tells_its_level(player):
    player.open("puzzles", "wordle-peaks")
    assert "Dordle" not in player.field("Game").inner_text()
    levels = player.field("Next puzzle")
    assert levels.locator("option:enabled").all_inner_texts() == ["Any", "Easy"]

    player.choose("Game", "Your own rules")
    player.set_rules({"Length": "1", "Symbols": "3"})
    levels.select_option("Hard")
    player.press("New puzzle")
    expect(player.alert).to_contain_text("No puzzle of that difficulty")
    expect(player.card("Puzzle").locator(".badge")).to_have_text("Easy")
    assert levels.locator("option:disabled").all_inner_texts() == ["Hard"]


def solving(player):
    player.open(game="mini-nerdle")
    player.type("4*7=28bbbgyb")
    player.constrain("p1 != 1")
    player.page.keyboard.type("12-3=9gy?")


def in_conflict(player):
    player.open(game="codebreaker-hard")
    player.paste("BYGPR=0,5\nPRBGY=1,0")
    player.paste("RGB=1,0")


def setting_rules(player):
    player.open(game="mothfolio")
    player.press("Rules and words")
    player.unfold("More rules")


def reviewing(player):
    player.open("review", "mothfolio")
    player.field("Rows").fill("0011=1,0\n0223=0,2")
    player.press("Review the game")


def playing_with_a_hint(player):
    player.open("play", "primel")
    player.type("12347")
    if player.button("Hint").count():
        player.press("Hint")


def puzzling(player):
    player.open("puzzles")
    player.press("Show the next step")


@pytest.mark.usefixtures("axe")
@pytest.mark.parametrize(
    "reach", [solving, in_conflict, setting_rules, reviewing, playing_with_a_hint, puzzling]
)
def test_a_view_is_accessible_at_both_widths_and_in_both_themes(player, reach):
    reach(player)
    for size, theme in (PHONE, "dark"), (DESKTOP, "light"):
        player.page.set_viewport_size(size)
        player.page.emulate_media(color_scheme=theme)
        assert player.findings() == []


@pytest.mark.usefixtures("axe")
def test_the_checker_finds_a_fault(player):
    player.open("review")
    player.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert player.findings() == [("button-name", "<button></button>")]
