from random import Random

import numpy as np
import pytest

from nextprobe_solver import InputError
from nextprobe_solver.arena import AdversarialReferee, RulesReferee
from nextprobe_solver.arena.deals import deal_game
from nextprobe_solver.arena.drawing import dealt_secrets, familiar_words


def spelled(pattern):
    """Give the constraints of a pattern such as FA.OT."""
    return [f"p{i} == {letter}" for i, letter in enumerate(pattern, 1) if letter != "."]


def secret_of(game, seed, **options):
    return game.text(RulesReferee(game, seed, **options).resign().secret).upper()


@pytest.mark.parametrize("name", ["wordle", "word-guess", "word500", "jotto"])
def test_only_standard_words_can_be_dealt(catalog, name):
    rules = catalog.game(name).rules
    for secrets in dealt_secrets(rules), familiar_words(rules.words):
        assert len(secrets) > 100
        assert rules.words.classes.are_standard(secrets).all()


def test_secrets_and_first_probes_are_standard_where_many_words_are_not(catalog):
    game = catalog.game("fibble", rules={"secret_constraints": spelled("FAG..")})
    classes = game.rules.words.classes
    assert classes.are_offensive(game.rules.words.secrets).any()
    for seed in range(30):
        deal = deal_game(game, Random(seed))
        assert classes.are_standard(np.array([*deal.secrets, deal.first_probe], np.uint8)).all()


@pytest.mark.parametrize("familiar", [False, True])
def test_an_offensive_word_is_not_dealt_even_as_an_extra_probe(catalog, familiar):
    rules = {"secret_constraints": spelled(".AGOT"), "words": {"extra_probes": ["fagot"]}}
    game = catalog.game("wordle", rules=rules)
    secrets = {secret_of(game, seed, familiar=familiar) for seed in range(30)}
    assert "MAGOT" in secrets
    assert "FAGOT" not in secrets


@pytest.mark.parametrize("familiar", [False, True])
def test_another_entry_is_dealt_as_a_last_resort_but_no_offensive_one(catalog, familiar):
    rare, offensive = (
        catalog.game("wordle", rules={"secret_constraints": spelled(word)})
        for word in ("PAMHY", "FAGOT")
    )
    assert secret_of(rare, 0, familiar=familiar) == "PAMHY"
    with pytest.raises(InputError, match="no secret was found"):
        secret_of(offensive, 0, familiar=familiar)


def test_the_adversary_shows_a_plausible_secret(catalog):
    referee = AdversarialReferee("wordle", 0)
    referee.act("crane")
    secret = np.array([referee.resign().secret], np.uint8)
    classes = catalog.game("wordle").rules.words.classes
    assert classes.are_plausible(secret).all()
    assert classes.are_familiar(secret).all()


def test_the_adversary_does_not_flee_to_an_offensive_word(catalog):
    game = catalog.game("wordle", rules={"secret_constraints": spelled("WHOR.")})
    referee = AdversarialReferee(game, 0)
    referee.act("whorl")
    assert referee.act("whort").result == "win"


def test_a_users_own_list_is_dealt_as_it_is(word_game):
    assert secret_of(word_game("fagot"), 0) == "FAGOT"
