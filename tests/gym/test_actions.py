"""Indexed actions with their mask, whole replies, and a chosen secret."""

from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from nextprobe_solver import InputError
from nextprobe_solver.gym import GameEnv

ID = "nextprobe_solver.gym:nextprobe/Game-v0"
WORDS = {"secrets": ["crane", "crate", "moist", "slate", "least"], "extra_probes": ["trace"]}
SMALL = {"length": 3, "alphabet_size": 3, "max_probes": 5}
HARD = {"game": "wordle", "rules": {"words": WORDS, "probe_rule": "reuse-hints"}}
GAMES = [
    HARD,
    {"game": "dordle", "rules": {"words": WORDS}},
    {"game": "fibble", "rules": {"words": WORDS}},
    {"rules": SMALL | {"probe_rule": "consistent"}, "adversarial": True},
    {"rules": SMALL | {"probe_rule": "reuse-hints", "feedback_kind": "marks"}},
    {"rules": SMALL | {"distinct_probe_symbols": True, "probe_constraints": ["p1 != 0"]}},
    {"game": "wordle", "rules": {"words": WORDS, "probe_constraints": ["p1 != T"]}},
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", GAMES)
def test_the_mask_says_which_probes_the_referee_takes(options):
    env = gymnasium.make(ID, action="index", observation="array", **options).unwrapped
    check_env(env)
    probes = [env.probe_at(index) for index in range(env.action_space.n)]
    assert probes == sorted(set(probes))
    for seed in range(8):
        env.action_space.seed(seed)
        _, info = env.reset(seed=seed)
        is_over = False
        while not is_over:
            mask = info["action_mask"]
            assert mask.tolist() == [bool(env.notebook.legality(each).legal) for each in probes]
            action = env.action_space.sample(mask)
            _, _, is_over, _, info = env.step(action)
            assert info["legal"]
            assert env.notebook.rows[-1].probe == probes[action]


def test_the_mask_of_a_guessed_dictionary_follows_hard_mode():
    env = GameEnv("wordle", rules={"probe_rule": "reuse-hints"}, action="index")
    assert env.reset(options={"secret": "crate"})[1]["action_mask"].all()
    mask = env.step("crane")[-1]["action_mask"]
    words = {env.notebook.game.text(env.probe_at(index)) for index in np.flatnonzero(mask)}
    assert {"CRATE", "CRAZE"} <= words
    assert all(word[:3] + word[4] == "CRAE" for word in words)


def test_an_index_that_is_masked_or_out_of_range_costs_only_a_step():
    env = GameEnv(action="index", **HARD)
    env.reset(options={"secret": "crate"})
    mask = env.step(np.array(0))[-1]["action_mask"]
    assert mask.tolist() == [1, 1, 0, 0, 0, 0]
    for action in 2, 6, -1, 10**100, 1.0, True:
        _, reward, _, _, info = env.step(action)
        assert (reward, info["legal"], info["action_mask"].tolist()) == (0, False, mask.tolist())
    assert len(env.notebook.rows) == 1


def test_a_game_whose_probes_cannot_be_listed_has_no_index():
    with pytest.raises(InputError, match="action: an index needs a list"):
        GameEnv(rules={"length": 12, "alphabet_size": 9}, action="index")


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vectors_have_masks_and_chosen_secrets(mode):
    with closing(gymnasium.make_vec(ID, 2, mode, action="index", **HARD)) as envs:
        _, info = envs.reset(seed=1, options={"secret": "crate"})
        assert info["action_mask"].shape == (2, 6)
        _, rewards, _, _, info = envs.step(np.array([0, 1]))
        assert rewards.tolist() == [0, 1]
        for _ in range(10):
            actions = [envs.single_action_space.sample(mask) for mask in info["action_mask"]]
            info = envs.step(np.array(actions))[-1]
            assert info["_action_mask"].all()
            assert "legal" not in info or info["legal"][info["_legal"]].all()


def test_a_whole_reply_is_played():
    env = GameEnv()
    env.reset(options={"secret": [1, 2, 3, 4]})
    *_, info = env.step("Hmm. " * 1_000 + "Not [0 0 1 1] but <guess>1234</guess> [1].")
    assert (info["won"], info["secret"]) == (True, "1234")


@pytest.mark.parametrize("secret", ["moist/crane", ["MOIST", "crane"]])
def test_each_board_gets_its_chosen_secret(secret):
    env = GameEnv("dordle", rules={"words": WORDS})
    env.reset(options={"secret": secret})
    env.step("crane")
    assert env.step("moist")[-1]["secret"] == "MOIST/CRANE"


def test_a_games_own_first_probe_is_never_the_chosen_secret():
    env = GameEnv("fibble", rules={"words": WORDS})
    for seed in range(30):
        env.reset(seed=seed, options={"secret": "moist"})
        assert env.step("moist")[-1]["legal"]
        assert [row.wins for row in env.notebook.rows] == [False, True]


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ({}, {"secrets": "0123"}, "options: 'secrets' is not an option"),
        ({}, "0123", "options: '0123' is not a mapping"),
        ({}, {"secret": "012"}, "options.secret: '012' has 3 symbols"),
        (HARD, {"secret": "trace"}, "options.secret: TRACE is not among this game's secrets"),
        (GAMES[1], {"secret": "crane"}, "the game has 2 boards"),
        ({"adversarial": True}, {"secret": "0123"}, "options.secret: an adversarial game"),
    ],
)
def test_a_bad_option_is_refused(game, options, message):
    with pytest.raises(InputError, match=message):
        GameEnv(**game).reset(options=options)
