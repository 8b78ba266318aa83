import importlib
import sys
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from nextprobe_solver import InputError, Solver
from nextprobe_solver.gym import GameEnv

ID = "nextprobe_solver.gym:nextprobe/Game-v0"
WORDS = {"words": {"secrets": ["crane", "moist", "slate", "least"]}}
ACCENTS = {"words": {"secrets": ["été", "île", "œuf"]}, "ignore_accents": True}
SMALL = {"length": 2, "alphabet_size": 3}
GAMES = [
    {},
    {"game": "codebreaker", "adversarial": True},
    {"game": "fibble", "rules": WORDS},
    {"game": "jotto", "rules": WORDS | {"boards": 2}},
    {"rules": ACCENTS},
    {"rules": SMALL | {"lies": {"max_wrong_rows": 1}}, "reward": "grade"},
    {"rules": {"length": 2, "alphabet": ["rød", "grøn"], "feedback_kind": "in-place-only"}},
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", ["text", "array"])
@pytest.mark.parametrize("options", GAMES)
def test_the_checker_passes_and_whole_games_stay_in_the_space(options, observation):
    env = gymnasium.make(ID, observation=observation, **options).unwrapped
    check_env(env)
    env.reset(seed=1)
    for probe in env.notebook.rules.secret_space:
        seen, _, terminated, truncated, info = env.step(probe)
        assert seen in env.observation_space
        if terminated:
            break
    assert (terminated, truncated, info["legal"]) == (True, False, True)


@pytest.mark.parametrize("reward", ["score", "grade"])
def test_raw_output_never_raises_and_endless_refusals_truncate(reward):
    junk = ["", "I think 0011.", "\ud800\x00\x1b", "Ж🙂" * 900, "0" * 10**5, '{"a":', None, b"0011"]
    junk += [{"probe": 1}, 3, 1.5, [0, 1, 2, 9], [[0]] * 4, np.zeros(4), np.array(1), [True] * 4]
    env = gymnasium.make(ID, reward=reward, max_steps=len(junk))
    env.reset(seed=0)
    for step, action in enumerate(junk, 1):
        seen, earned, terminated, truncated, info = env.step(action)
        assert (earned, terminated, truncated) == (0, False, step == len(junk))
        assert (info["legal"], bool(info["problem"]), "secret" in info) == (False, True, False)
        assert seen in env.observation_space
        assert "refused" in seen
        assert seen.endswith("You have 10 probes left.")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step("0011")


def secret_of(env, seed):
    env.reset(seed=seed)
    while "secret" not in (info := env.step([0] * env.notebook.rules.length)[-1]):
        pass
    return info["secret"]


@pytest.mark.parametrize(("game", "points"), [("codebreaker", 90), ("mastermind", 1)])
def test_the_score_comes_at_the_end_and_a_last_step_that_wins_is_not_truncated(game, points):
    secret, env = secret_of(GameEnv(game), 3), GameEnv(game, max_steps=2)
    assert secret != secret_of(GameEnv(game), 4)
    env.reset(seed=3)
    assert env.step([0] * 4)[1:4] == (0, False, False)
    assert env.step(secret)[1:4] == (points, True, False)


def test_the_array_holds_each_board_up_to_its_win():
    env = GameEnv(rules=SMALL | {"boards": 2, "max_probes": 3}, observation="array")
    first, second = ([*map(int, text)] for text in secret_of(env, 3).split("/"))
    env.reset(seed=3)
    env.step(np.array(first))
    missed = env.notebook.rules.feedback(tuple(second), tuple(first))
    assert env.step(second)[0].tolist() == [
        [*first, 2, 0, 1, missed.in_place, missed.elsewhere, 0],
        [*second, -1, -1, -1, 2, 0, 1],
        [-1] * 8,
    ]


def test_the_grade_is_that_of_the_position_before_the_probe():
    env, solver, rewards = GameEnv("mothfolio", round=1, reward="grade"), Solver(), []
    env.reset(seed=5)
    for probe in "0000", "0012", "0012":
        expected = solver.grade_probes(env.notebook, [probe]).grades[0].reward
        rewards.append(env.step(probe)[1])
        assert rewards[-1] == expected
    assert rewards[0] > rewards[2] == 0


def test_a_position_with_no_best_probe_earns_nothing_and_says_so():
    rules = SMALL | {"secret_constraints": ["p1 == p2"], "distinct_probe_symbols": True}
    env = GameEnv(rules=rules | {"boards": 2}, reward="grade")
    env.reset(seed=0)
    _, reward, _, _, info = env.step("01")
    assert (reward, info["legal"], "no best probe" in info["problem"]) == (0, True, True)


@pytest.mark.parametrize("observation", ["text", "array"])
def test_a_vector_of_environments_resets_each_by_itself(observation):
    options = {"rules": SMALL | {"max_probes": 2}, "observation": observation, "max_steps": 3}
    envs = gymnasium.make_vec(ID, 2, "sync", **options)
    envs.reset(seed=1)
    actions = ("00", "no") if observation == "text" else np.array([[0, 0], [7, 7]])
    steps = [envs.step(actions) for _ in range(8)]
    assert all(step[0] in envs.observation_space for step in steps)
    assert sum(step[2][0] for step in steps) >= 3
    assert [step[3][1] for step in steps] == [False, False, True, False] * 2


@pytest.mark.parametrize("settings", [{}, {"copy": False}, {"shared_memory": False}])
def test_environments_in_other_processes_give_the_same_prompts(settings):
    def prompts(mode, **settings):
        with closing(gymnasium.make_vec(ID, 2, mode, settings, rules=ACCENTS)) as envs:
            seen = [tuple(envs.reset(seed=1)[0])]
            for replies in ("été", "Ж🙂"), ("île", "œuf"), ("œuf", "été"), ("", "île"):
                batch = envs.step(replies)[0]
                assert settings.get("copy") is False or batch in envs.observation_space
                assert batch[1] == [*batch][1]
                seen.append(tuple(batch))
            return seen

    assert prompts("async", **settings) == prompts("sync")


def test_the_characters_are_in_one_order_whatever_the_process():
    env = GameEnv(rules=ACCENTS)
    for space in env.observation_space, env.action_space:
        assert [*space.character_list] == sorted(space.character_set)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"game": "chess"}, "no game"),
        ({"observation": "pixels"}, "observation: .* text, array"),
        ({"reward": "bits"}, "reward: .* score, grade"),
        ({"max_steps": 0}, "max_steps"),
        ({"render_mode": "human"}, "render_mode"),
        ({"rules": SMALL, "reward": "grade", "max_steps": 300}, "256 rows"),
        ({"game": "fibble", "rules": WORDS | {"max_probes": 1}}, "first probe ends it"),
        ({"rules": {"length": 9, "alphabet_size": 9}, "adversarial": True}, "has to list"),
    ],
)
def test_bad_options_are_refused_at_once(options, why):
    with pytest.raises(InputError, match=why):
        GameEnv(**options)


def test_a_missing_gymnasium_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "nextprobe_solver.gym")
    with pytest.raises(ImportError, match=r"pip install '\.\[gym\]'"):
        importlib.import_module("nextprobe_solver.gym")
