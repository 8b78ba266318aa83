"""The reward function, called as trainers call it."""

import inspect
import pickle
from functools import partial
from types import SimpleNamespace

import pytest

from nextprobe import BadRequestError, DeadlineError
from nextprobe.rewards import RewardFunction
from nextprobe_server.service import Service
from nextprobe_server.serving import Server
from nextprobe_solver import Catalog, Limits, Solver

ROWS = ["0011=1,0", "0223=0,2"]
LATE = [*ROWS, "2415=0,2"]
REPLIES = ["I try [3412].", "<guess>2415</guess>", "pass"]
REWARDS = [1, 0.8125, 0]


class Recording(Service):
    def __init__(self, sent):
        super().__init__()
        self.sent = sent

    def grade_probes(self, request):
        self.sent.append(request)
        return super().grade_probes(request)


@pytest.mark.parametrize("is_remote", [False, True])
def test_it_is_called_as_trl_calls_it_and_pickled_after_use(server, is_remote):
    reward = RewardFunction("mastermind", server=server.address if is_remote else Service)
    others = {"completion_ids": [[1]] * 3, "trainer_state": object(), "log_metric": print}
    call = {"prompts": ["?"] * 3, "completions": REPLIES, "rows": [ROWS] * 3, **others}
    assert reward(**call) == REWARDS
    assert pickle.loads(pickle.dumps(reward))(**call) == REWARDS
    assert reward([], [], rows=[]) == []


def test_it_is_a_group_reward_to_verifiers(server):
    reward = RewardFunction(server=server.address)
    assert "completions" in inspect.signature(reward).parameters
    assert reward.__name__
    completions = [[SimpleNamespace(role="assistant", content=reply)] for reply in REPLIES]
    infos = [{"game": "mastermind", "rows": ROWS, "level": 3}] * 3
    assert reward(prompts=[], completions=completions, infos=infos, answers=[""] * 3) == REWARDS


def test_a_conversation_is_graded_by_the_assistants_last_message(server):
    def says(content, role="assistant"):
        return {"role": role, "content": content}

    completions = [
        [says("[2415]"), says("[0011]", "tool"), says("[3412]"), says("[0011]", "user")],
        [says([{"type": "image"}, {"type": "text", "text": "[2415]"}])],
        [says(None)],
        [],
        None,
        "\ud800",
    ]
    reward = RewardFunction("mastermind", server=server.address)
    assert reward(completions=completions, rows=[ROWS] * 6) == [1, 0.8125, 0, 0, 0, 0]


def test_a_position_and_a_word_list_are_sent_once():
    sent = []
    words = ["crane", "crate", "moist"]
    reward = RewardFunction("wordle", words=words, server=partial(Recording, sent))
    rows = [["moist=BBBBB"], ["crane=GGGBG"]] * 3
    columns = {"rows": rows, "game": ["wordle"] * 6, "rules": [{"length": None}, None] * 3}
    assert reward(completions=["crane"] * 4 + ["crate"] * 2, **columns) == [1, 0, 1, 0, 0, 1]
    (request,) = sent
    assert [len(position.replies) for position in request.positions] == [3, 3]
    assert request.SerializeToString().count(b"crane") == 1 + 1 + 4


def test_columns_override_the_game(server):
    reward = RewardFunction("mastermind", server=server.address)
    columns = {"game": [None, None, "codebreaker"], "rows": [ROWS, ROWS, ["RGBY=2,2"]]}
    columns["rules"] = [None, {"probe_rule": "consistent"}, None]
    plain, hard, other = reward(completions=["4455", "4455", "RGYB"], **columns)
    assert (plain > 0, hard, other > 0) == (True, 0, True)


def test_no_number_or_length_of_completions_passes_a_servers_limits(server):
    limits = Limits(max_batch_size=2, max_message_bytes=300_000)
    rows = [ROWS] * 2_103 + [LATE, ROWS[::-1], LATE[::-1], ROWS]
    completions = REPLIES * 701 + ["pass", "2415", "pass", "\u00e9" * 400_000 + "[3412]"]
    with Server(Service(Solver(Catalog(limits=limits)))) as small:
        reward = RewardFunction("mastermind", server=small.address)
        assert reward(completions=completions, rows=rows) == [*REWARDS * 701, 0, 0.8125, 0, 1]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({}, "rows: missing"),
        ({"rows": [ROWS]}, "a value for each of 2 completions"),
        ({"rows": [ROWS, ["0011=4,0"]]}, r"(?s)no best probe.*completions\[1\]"),
        ({"rows": [ROWS] * 2, "completions": [[17, 4], [5]]}, "17 is not a message"),
    ],
)
def test_a_fault_of_the_data_set_is_an_error(server, columns, message):
    reward = RewardFunction("mastermind", server=server.address)
    with pytest.raises(BadRequestError, match=message):
        reward(**{"completions": REPLIES[:2]} | columns)


def test_a_grade_that_was_cut_short_is_no_reward():
    class Hurried(Service):
        def grade_probes(self, request):
            response = super().grade_probes(request)
            response.results[0].cut_short = True
            return response

    with pytest.raises(DeadlineError):
        RewardFunction("mastermind", server=Hurried)(completions=["3412"], rows=[ROWS])
