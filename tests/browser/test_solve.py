"""The view in which a player keeps a notebook."""

import re

import pytest
from playwright.sync_api import expect

from browser.player import PHONE, playing

WORDS = "crane\ncrate\ntrace\nreact\nslate\nmoist\nhoist\njoist\n"
SPLIT, CHANCES = "How it splits the candidates", "Chances by position, in percent"


def open_with_words(player, content):
    player.open(game="Your own rules")
    player.load_words(content)


def test_typed_rows_get_the_advice_of_the_service(player, client):
    player.open(game="mothfolio")
    player.type("001211", "334501")
    assert player.rows() == [
        "Star Star Moon Leaf: 1 in place, 1 elsewhere",
        "Drop Drop Sun Ring: 0 in place, 1 elsewhere",
    ]
    rows = ["0012=1,1", "3345=0,1"]
    [best] = client.suggest_probe("mothfolio", rows, round=5, include_parts=True).suggestions
    advice = player.card("Best probe")
    assert (best.probe.text, player.best()) == ("1213", "Moon Leaf Moon Drop")
    for text in "56 candidates and 6 probes left.", "Proven optimal", best.reason:
        expect(advice).to_contain_text(text)
    assert advice.get_by_role("rowheader").count() == 4
    player.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.press("Copy the action")
    expect(advice).to_contain_text(f"{best.action}CopyCopied.")
    assert player.page.evaluate("navigator.clipboard.readText()") == best.action

    player.press(f"Show {len(best.parts) - 6} more")
    bars = player.card(SPLIT).locator(".parts .unseen").all_inner_texts()
    sizes = [int(re.search(r": (\d+)", each)[1]) for each in bars]
    assert "a win" in bars[5]
    assert sizes[:5] + sizes[6:] == sorted((p.count.value for p in best.parts[:-1]), reverse=True)

    assert player.card("Candidates").get_by_role("listitem").count() == 12
    player.press("Show more")
    assert player.card("Candidates").get_by_role("listitem").count() == 56
    drop = player.card(CHANCES).get_by_role("row", name="Drop")
    expect(drop).to_have_accessible_name("Drop never never 9 9")

    player.choose("Round", "1 to 2")
    assert player.rows() == []
    assert player.button("Sun").count() == 0


def test_a_first_visit_takes_a_row_of_wordle(player, client):
    player.open()
    player.type("slatebbybg")
    assert player.rows() == ["S absent, L absent, A present, T absent, E correct"]
    [best] = client.suggest_probe("wordle", ["slate=BBYBG"]).suggestions
    assert player.best() == " ".join(best.probe.text)
    expect(player.card("Best probe")).to_contain_text("Estimate")
    bars = player.card(SPLIT).locator(".parts .unseen").all_inner_texts()
    chances = [int(re.search(r"(\d+)%", each)[1]) for each in bars]
    assert "plausible" in bars[0]
    assert chances == sorted(chances, reverse=True)


def test_the_split_says_why_parts_overlap_under_false_marks(player):
    player.start({"name": "fibble", "rules": {"words": {"text": WORDS}}})
    expect(player.card(SPLIT)).to_contain_text("So the parts overlap")


def test_no_runner_up_looks_better_than_the_best(player):
    def with_figures(route):
        """The first search finds 5 for its probe, and the second 4.5 with one ahead of it."""
        answer = route.fetch().json()
        if len(answer["suggestions"]) > 1:
            answer["suggestions"][:2] = answer["suggestions"][1::-1]
        figures = [5] if len(answer["suggestions"]) == 1 else [4, 4.5, 4.5, 4.75, 6]
        for suggestion, figure in zip(answer["suggestions"], figures, strict=True):
            suggestion["expectedProbes"] = figure
        route.fulfill(json=answer)

    player.page.route("**/SuggestProbe", with_figures)
    player.start({"name": "mastermind"}, "0012=1,1", "3345=0,1")
    advice = player.card("Best probe")
    figures = advice.locator(".runners-up td:nth-child(2)")
    expect(advice).to_contain_text("Mean probes4.50")
    expect(figures).to_have_text(["4.50", "4.75", "6.00"])
    player.press("Show it")
    expect(advice).to_contain_text("Mean probes4.00")
    expect(figures).to_have_text(["4.50", "4.50", "4.75", "6.00"])


def test_a_phone_takes_a_row_by_touch_and_shows_the_advice_beside_it(browser, web):
    with playing(browser, web.http_address, viewport=PHONE, has_touch=True) as player:
        player.open(game="mini-nerdle")
        marks = ["Mark absent"] * 6
        for name in (
            *"4*7=29",
            "Erase",
            "8",
            *marks,
            "Position 4: =, absent",
            "Position 4: =, present",
        ):
            player.button(name).tap()
        player.button("Add row").tap()
        player.settle()
        assert player.rows() == ["4 absent, * absent, 7 absent, = correct, 2 absent, 8 absent"]
        player.button("Enter the best probe").tap()
        first = player.best().split()[0]
        expect(player.button(f"Position 1: {first}, no mark yet")).to_be_visible()


def test_a_row_can_be_entered_with_tab_arrows_and_space_alone(player):
    player.open(game="codebreaker")
    player.button("red").focus()
    for key in "Space", "ArrowRight", "Enter", "ArrowRight", "Space", "Space":
        player.page.keyboard.press(key)
    player.page.get_by_role("radiogroup", name="In place").get_by_role("radio").first.focus()
    for key in "Space", "Tab", "ArrowRight", "ArrowRight", "Tab", "Tab", "Enter":
        player.page.keyboard.press(key)
    player.settle()
    assert player.rows() == ["red green blue blue: 0 in place, 2 elsewhere"]
    expect(player.button("Add row")).to_be_focused()
    expect(player.page.get_by_role("status")).to_contain_text("The best probe is")


def test_rows_are_edited_removed_and_undone_and_survive_a_reload(player):
    player.open(game="mastermind")
    player.paste("My game\n\n1. 0012 1B1W\r\n2. 3345: 0,1\n")
    both = player.rows()
    assert both == ["0 0 1 2: 1 in place, 1 elsewhere", "3 3 4 5: 0 in place, 1 elsewhere"]
    player.press("Edit row 1")
    player.type("2?")
    assert player.rows() == ["0 0 1 2: 2 in place, ? elsewhere", both[1]]
    player.press("Remove row 1")
    assert player.rows() == both[1:]
    player.reload()
    assert player.rows() == both[1:]
    player.press("Undo", "Undo")
    assert player.rows() == both
    player.press("Redo", "Undo", "Clear")
    player.choose("Game", "codebreaker")
    expect(player.button("Undo")).to_be_disabled()
    player.choose("Game", "mastermind")
    player.page.keyboard.press("Control+z")
    player.settle()
    assert player.rows() == both


def test_keys_that_come_while_a_row_is_sent_go_to_the_next_row(player):
    player.open(game="mastermind")
    held = []
    player.page.route("**/ReadNotebook", lambda route: held.append(route), times=1)
    player.page.keyboard.type("001211\n\n334501\n55")
    held[0].continue_()
    expect(player.card("Best probe")).to_contain_text("56 candidates")
    player.press("Remove row 2")
    player.type("4400")
    assert player.rows()[1] == "5 5 4 4: 0 in place, 0 elsewhere"
    player.press("Edit row 1", "Use this probe")
    player.type("10")
    assert len(player.rows()) == 3


def test_a_link_carries_the_notebook_and_the_reader_keeps_their_own(player, browser, web):
    player.open(game="codebreaker")
    player.type("rgby12")
    player.constrain("p1 != R")
    player.press("Share")
    link = player.field("Link").input_value()
    with playing(browser, web.http_address) as reader:
        reader.open(game="codebreaker")
        reader.type("rrgg00")
        reader.page.goto("about:blank")
        reader.requests.clear()
        reader.page.goto(link)
        reader.settle()
        assert reader.rows() == ["red green blue yellow: 1 in place, 2 elsewhere"]
        expect(reader.card("Notebook")).to_contain_text("p1 != R")
        reader.reload()
        reader.press("Undo")
        assert reader.rows() == ["red red green green: 0 in place, 0 elsewhere"]


def test_a_contradiction_marks_its_rows_and_each_repair_is_one_click(player):
    player.open(game="codebreaker-hard")
    player.paste("BYGPR=0,5\nWWKKO=0,0\nPRBGY=1,0")
    flagged = player.page.get_by_role("listitem").filter(has_text="In conflict")
    assert flagged.locator(".number").all_inner_texts() == ["1", "3"]
    conflict = player.card("Nothing fits")
    assert conflict.get_by_role("button", name="Change row 3").count() == 5
    expect(conflict).not_to_contain_text("lies.")
    for cure in "Change row 3 to 2 in place, 3 elsewhere", "Drop row 1":
        player.press(cure)
        expect(player.card("Best probe")).to_contain_text("candidates")
        assert (flagged.count(), conflict.count()) == (0, 0)
        player.press("Undo")
    player.press("Go on with one wrong row allowed")
    expect(player.card("Best probe")).to_contain_text("candidates")
    assert len(player.rows()) == 3


def test_a_constraint_narrows_the_candidates_or_is_named_in_a_conflict(player):
    player.open(game="mastermind")
    player.type("001100")
    player.constrain("p1 == 2")
    expect(player.card("Best probe")).to_contain_text("64 candidates")
    player.constrain("p2 == 0")
    expect(player.page.get_by_role("listitem").filter(has_text="p2 == 0")).to_contain_text(
        "conflict"
    )
    player.press("Remove constraint 2", "Remove p1 == 2")
    expect(player.card("Best probe")).to_contain_text("256 candidates")


def test_the_strategy_can_be_walked_down_without_changing_the_notebook(player, client):
    player.open(game="mothfolio")
    player.press("1 in place, 1 elsewhere: 230, 18%")
    after = client.suggest_probe("mothfolio", ["0012=1,1"], round=5)
    expect(player.card(SPLIT)).to_contain_text(after.state_message)
    expect(player.card(SPLIT)).to_contain_text(after.suggestions[0].reason)
    player.card(SPLIT).locator(".parts button").first.click()
    player.settle()
    assert (player.rows(), player.card(SPLIT).get_by_role("listitem").count()) == ([], 2)
    player.press("Back", "Add to the notebook")
    assert player.rows() == ["Star Star Moon Leaf: 1 in place, 1 elsewhere"]


@pytest.mark.parametrize(
    "content", [WORDS, "\ufeffWord;Weight\r\n" + WORDS.upper().replace("\n", ";1\r\n")]
)
def test_a_word_file_is_loaded_and_a_word_is_rejected(player, content):
    open_with_words(player, content)
    player.reload()
    expect(player.card("Best probe")).to_contain_text("8 candidates")
    first = player.best()
    player.press("The game rejected it")
    assert player.page.evaluate("document.activeElement !== document.body")
    expect(player.card("Best probe")).to_contain_text("7 candidates")
    assert player.best() != first
    player.press(f"Remove {first.replace(' ', '')}")
    assert player.best() == first
    player.load_words("Rare words\n\nword,weight\nchmjt,2\nzzzzz,1\n", "File of further probes")
    words = player.saved("solve")["game"]["rules"]["words"]
    assert words["extraProbes"] == ["CHMJT", "ZZZZZ"]
    player.press("Rules and words")
    player.field("Remove words.txt").last.check()
    player.press("Apply")
    assert player.saved("solve")["game"]["rules"]["words"] == {"text": words["text"]}


def test_rules_are_changed_and_rows_stay_where_they_suit_them(player):
    player.open(game="mastermind")
    player.type("001100")
    player.press("Rules and words")
    player.field("Symbols").fill("5")
    player.press("Apply")
    expect(player.card("Best probe")).to_contain_text("81 candidates")
    player.press("Rules and words")
    player.field("Length").fill("3")
    player.field("Names of the symbols").fill("cat, dog, owl")
    player.press("Apply")
    expect(player.alert).to_contain_text("Undo brings it back")
    expect(player.card("Best probe")).to_contain_text("27 candidates")
    player.press("cat", "owl", "owl")
    player.type("00")
    assert player.rows() == ["cat owl owl: 0 in place, 0 elsewhere"]
    player.press("Undo", "Undo", "Rules and words", "Reset")
    expect(player.card("Best probe")).to_contain_text("256 candidates")


def test_several_boards_take_their_own_feedback_and_repairs(player):
    open_with_words(player, WORDS)
    player.press("Rules and words")
    player.field("Boards").fill("2")
    player.field("Feedback").select_option("Marks, as in Wordle")
    player.press("Apply")
    player.type("cranegggggbbbbb")
    expect(player.card("Candidates")).to_contain_text("3 of 3")
    player.card(SPLIT).locator(".parts button").first.click()
    player.settle()
    expect(player.card(SPLIT)).to_contain_text("If the game goes on like this")
    player.type("moistbgggb")
    expect(player.card("Nothing fits")).to_contain_text("Row 2 on board 2 could be")
    player.press("Change row 2 to absent, correct, correct, correct, correct")
    player.type("hoistggggg")
    expect(player.card("Best probe")).to_contain_text("Both boards are solved")
    expect(player.button("Add row")).to_be_hidden()

    player.press("Edit row 1")
    player.type("gggbg")
    assert player.rows("Board 1")[1].startswith("M unknown, O unknown")
    expect(player.card("Best probe")).to_contain_text("1 of 2 boards solved")
    player.press("Undo", "Edit row 2")
    player.type("ggggg")
    expect(player.alert).to_contain_text("Row 2 wins, so the later rows are gone")


def test_an_anagram_need_not_win(player):
    open_with_words(player, WORDS)
    player.press("Rules and words")
    player.field("Feedback").select_option("One total, as in Jotto")
    player.press("Apply")
    player.page.keyboard.type("crate5")
    player.field("This was the secret").uncheck()
    player.press("Add row")
    expect(player.card("Best probe")).to_contain_text("2 candidates")
    player.type("trace5")
    expect(player.card("Best probe")).to_contain_text("Solved")
    player.paste("react 5")
    expect(player.alert).to_contain_text("The game is over")
    player.press("Review")
    assert player.field("Rows").input_value() == "CRATE=5,not-won\nTRACE=5,won"


@pytest.mark.usefixtures("axe")
def test_a_game_with_its_own_marks_is_played(player):
    player.start({"name": "wordle-peaks", "rules": {"words": {"text": WORDS + "spine"}}})
    player.type("mangouudud")
    assert player.rows() == ["M U, A U, N D, G U, O D"]
    assert player.findings() == []
    player.type("spineggggg")
    expect(player.card("Best probe")).to_contain_text("Solved")
