"""What the page keeps: each game's work and drafts, and what outlasts a secret."""

from playwright.sync_api import expect

WORDS = "crane crate trace react slate moist hoist joist"


def test_each_game_keeps_its_rules_words_and_drafts(player):
    player.open(game="Your own rules")
    player.load_words(WORDS)
    player.type("crane00")
    player.page.keyboard.type("mo")
    player.unfold("Paste rows")
    player.field("Rows to add").fill("hoist")
    player.field("Game").focus()
    player.choose("Game", "mothfolio")
    player.choose("Round", "1 to 2")
    player.type("001100")
    player.choose("Game", "Your own rules")
    player.reload()
    assert (len(player.rows()), player.draft()) == (1, "MO")
    assert player.field("Rows to add").input_value() == "hoist"
    expect(player.page.get_by_role("main")).to_contain_text("The words are from words.txt.")
    player.choose("Game", "mothfolio")
    assert (player.field("Round").input_value(), len(player.rows())) == ("1", 1)

    player.open("puzzles")
    rows = player.rows()
    player.page.keyboard.type("rg")
    player.choose("Game", "mastermind")
    player.reload()
    player.choose("Game", "codebreaker")
    assert (player.rows(), player.draft()) == (rows, "redgreen")


def test_a_row_on_its_way_outlasts_a_change_in_another_tab(player):
    player.start({"name": "mastermind"}, "0012=1,1", "3345=0,1")
    other = player.new_tab()
    other.open()
    held = []
    player.page.route("**/ReadNotebook", lambda route: held.append(route), times=1)
    player.page.keyboard.type("121311\n55")
    other.press("Remove row 1")
    expect(player.card("Notebook").get_by_role("listitem")).to_have_count(1)
    held[0].continue_()
    player.press("Try again")
    assert [row[:7] for row in player.rows()] == ["3 3 4 5", "1 2 1 3"]
    assert player.draft() == "55"


def test_rows_that_were_refused_in_review_go_along_to_the_right_game(player):
    player.open("review")
    player.field("Rows").fill("RGBY=1,2")
    player.press("Review the game")
    expect(player.alert).to_be_visible()
    player.choose("Game", "codebreaker")
    assert (player.alert.count(), player.field("Rows").input_value()) == (0, "RGBY=1,2")


def test_a_further_symbol_leaves_the_names_and_the_rows(player):
    player.open(game="Your own rules")
    player.set_rules({"Length": "2", "Names of the symbols": "cat dog owl elk"})
    player.paste("cat owl 1,0")
    player.set_rules({"Symbols": "5"})
    keys = player.page.get_by_role("toolbar", name="Keys").locator(".unseen")
    assert keys.all_text_contents() == ["cat", "dog", "owl", "elk", "A", "Erase"]
    assert player.rows() == ["cat owl: 1 in place, 0 elsewhere"]


def test_clear_keeps_what_is_true_of_the_game(player):
    player.start({"name": "wordle", "rules": {"words": {"text": WORDS}}})
    rejected = player.best().replace(" ", "")
    player.press("The game rejected it")
    player.constrain("p1 != J")
    player.type("moistbbbbb", "hoistbgggg")
    player.press("Go on with one wrong row allowed", "Clear", "Keep them")
    kept = player.saved("solve")
    assert (kept["rows"], kept["rejectedWords"]) == ([], [rejected])
    assert kept["constraints"] == ["p1 != J"]
    assert "lies" not in kept["game"]["rules"]

    player.set_rules({"Rows that may be wrong": "1"})
    player.press("Clear", "Drop them")
    kept = player.saved("solve")
    assert (kept["constraints"], kept["game"]["rules"]["lies"]["maxWrongRows"]) == ([], 1)


def test_work_that_the_server_now_refuses_can_be_left_behind(player):
    player.start({"name": "mastermind", "rules": {"length": 999}})
    expect(player.alert).to_contain_text("Length: ")
    player.press("Start this game afresh")
    expect(player.card("Best probe")).to_contain_text("1,296 candidates")
