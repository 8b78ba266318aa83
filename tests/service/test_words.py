"""Word games, with a list and without one, through a real socket."""

import itertools

import pytest

from nextprobe import Client, Memory, NextprobeError, requests
from nextprobe.v1 import solver_pb2 as pb

SYLLABLES = "bcdfg", "aeiou", "lmnrst", "aeiou", "hkpv", "ijxy"
MADE_UP = ["".join(letters).upper() for letters in itertools.product(*SYLLABLES)]
NUMBERS = [str(number) for number in range(100_000, 300_000, 11)]

WORDS = ["those", "chose", "whose", "prose", "trade"]
ENGINES = ["table", "cp-sat"]


def texts(page):
    return [code.text for code in page.candidates]


def probes(advice):
    return [suggestion.probe.text for suggestion in advice.suggestions]


def test_the_list_of_games_says_which_guess_their_dictionary(client):
    guessing = [game.name for game in client.list_games().games if game.guesses_dictionary]
    assert " ".join(guessing) == (
        "dordle fibble jotto octordle quordle word-guess word500 word500-standard wordle "
        "wordle-peaks"
    )


def test_both_engines_list_a_guessed_dictionary_alike(client):
    pages = [
        client.list_candidates(
            "word-guess",
            ["hose=BGGG"],
            rules={"length": 4},
            rejected_words=["rose"],
            known_words=["qose"],
            engine=engine,
        )
        for engine in ENGINES
    ]
    assert texts(pages[0]) == texts(pages[1])
    assert {"NOSE", "QOSE", "ROSE"} & set(texts(pages[0])) == {"NOSE", "QOSE"}
    assert ["guessed" in warning for warning in pages[0].warnings] == [True]


def test_a_rejected_word_is_not_suggested_again(client):
    rows, rejected = ["night=BGGGG", "flams=BBBBB"], []
    for _ in range(4):
        advice = client.suggest_probe("word-guess", rows, rejected_words=rejected, effort="quick")
        assert 0 < advice.suggestions[0].acceptance_chance < 1
        assert not advice.proven_optimal
        rejected += probes(advice)
    assert len(set(rejected)) == 4


def test_a_known_word_is_accepted_for_certain(client):
    advice = client.suggest_probe("word-guess", ["qzqza=GGGGB"], known_words=["qzqzq"])
    assert (probes(advice), advice.suggestions[0].acceptance_chance) == (["QZQZQ"], 1)


def test_a_game_without_words_has_no_acceptance_chance(client):
    (best,) = client.suggest_probe("mastermind", ["0011=0,4"]).suggestions
    assert not best.HasField("acceptance_chance")


def test_a_win_with_a_word_outside_the_lexicon(client):
    page = client.list_candidates("word-guess", ["trade=BBBBB", "qzqzq=GGGGG"])
    assert (page.state, texts(page)) == (pb.NOTEBOOK_STATE_SOLVED, ["QZQZQ"])


@pytest.mark.parametrize("engine", ENGINES)
def test_rejecting_every_secret_leaves_the_known_words(client, engine):
    def advice(**known):
        rules = {"words": {"secrets": WORDS, "weights": [1, 2, 3, 4, 5]}}
        return client.suggest_probe(
            "wordle", rules=rules, rejected_words=WORDS, engine=engine, **known
        )

    assert (advice().state, probes(advice())) == (pb.NOTEBOOK_STATE_NOT_IN_WORD_LIST, [])
    assert probes(advice(known_words=["guano"])) == ["GUANO"]


def test_a_page_token_holds_only_for_the_same_rejected_words(client):
    def page(rejected, token=None):
        return client.list_candidates(
            "wordle", words=WORDS, rejected_words=rejected, page_size=2, page_token=token
        )

    token = page(["prose"]).next_page_token
    assert texts(page(["PROSE", "prose"], token)) == ["TRADE", "WHOSE"]
    with pytest.raises(NextprobeError, match="page_token"):
        page(["trade"], token)


def test_a_secret_that_is_only_a_legal_probe_is_still_found(client):
    rules = {"words": {"secrets": WORDS, "extra_probes": ["guano", "piano", "llano"]}}
    rows, states = [], []
    while (advice := client.suggest_probe("wordle", rows, rules=rules)).suggestions:
        probe = advice.suggestions[0].probe
        rows.append((probe, client.compute_feedback("wordle", "guano", probe).feedback))
        states.append(advice.state)
    assert (rows[-1][0].text, advice.state) == ("GUANO", pb.NOTEBOOK_STATE_SOLVED)
    assert states[-1] == pb.NOTEBOOK_STATE_NOT_IN_WORD_LIST


def test_marks_that_no_letters_fit_are_contradictory_and_not_merely_unlisted(client):
    page = client.list_candidates("wordle", ["trade=GGGGY"], words=WORDS)
    assert page.state == pb.NOTEBOOK_STATE_CONTRADICTORY


def test_hard_mode_suggests_a_word_that_is_no_candidate_but_none_that_drops_a_hint(client):
    def suggested(probe_rule):
        # PAGLE keeps A and E, TAPLE brings the absent T back, and PLUMB drops both hints.
        words = {"secrets": ["cameo", "panel", "label", "hazel", "bagel", "camel"]}
        words["extra_probes"] = ["tarse", "pagle", "taple", "plumb"]
        rules = {"probe_rule": probe_rule, "words": words}
        return set(probes(client.suggest_probe("wordle", ["tarse=BGBBY"], rules=rules, limit=20)))

    assert suggested("any") - suggested("reuse-hints") == {"PLUMB"}
    assert suggested("reuse-hints") - suggested("consistent") == {"PAGLE", "TAPLE"}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("tilde", ["ñ", "Ñ", "n\u0303"])
def test_a_letter_with_a_mark_is_its_own_in_lists_rows_and_rejected_words(client, engine, tilde):
    def candidates(*rows, **words):
        listed = [f"ni{tilde}os", "ninos", "käfig"]
        return texts(client.list_candidates("wordle", rows, words=listed, engine=engine, **words))

    assert candidates("ninos=GGBGG") == ["NIÑOS"]
    assert candidates("nin\u0303os=GGBGG") == candidates("NIÑOS=GGBGG") == ["NINOS"]
    assert candidates(rejected_words=[f"ni{tilde}os", "KA\u0308FIG"]) == ["NINOS"]


def test_a_memory_learns_nothing_from_rows_that_contradict_each_other(server):
    memory = Memory()
    with Client(server.address, memory=memory) as client:
        client.suggest_probe("word-guess", ["trade=BYBBG", "trace=GGGGB"])
    assert memory.recall("word-guess") == ((), ())


def test_word500s_default_level_has_no_repeats_and_no_rare_letters(client):
    def secrets(game):
        return {code.text for code in client.iter_candidates(game, ["geese=0,1"])}

    hardest = secrets("word500")
    plain = {word for word in hardest if len(set(word) - set("JQXZ")) == 5}
    assert secrets("word500-standard") == plain
    assert {"APPLY", "JUMPS", "SQUAD", "SHOOT"} & hardest - plain
    assert len(client.read_notebook("word500-standard", ["fuzzy=0,1"]).warnings) == 1


@pytest.mark.parametrize("words", [MADE_UP, NUMBERS], ids=["letters", "digits"])
def test_a_large_list_gets_a_listed_word_that_was_not_rejected(client, words):
    game = requests.game("wordle", rules={"length": 6}, words=words)
    first = client.suggest_probe(game, effort="quick").suggestions[0].probe.text
    again = client.suggest_probe(game, rejected_words=[first], effort="quick")
    second = again.suggestions[0].probe.text
    assert {first, second} <= set(words)
    assert first != second


def test_a_last_probe_from_the_wider_list_is_not_said_to_be_hopeless(client):
    words = {"secrets": ["light"], "extra_probes": ["might", "crane"]}
    game = requests.game("wordle", rules={"max_probes": 2, "words": words})
    advice = client.suggest_probe(game, ["light=BGGGG"], strategy="knuth")
    assert (advice.suggestions[0].probe.text, advice.warnings) == ("MIGHT", [])
