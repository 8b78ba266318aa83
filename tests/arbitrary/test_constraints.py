"""Arbitrary and damaged constraints, through the service."""

import random
import re

import pytest

from arbitrary.texts import assert_plain, mutated, odd_text
from nextprobe.errors import NextprobeError
from nextprobe.v1 import solver_pb2 as pb
from nextprobe_server.service import Service
from support.random_constraints import random_constraint
from support.seeds import TIMES

ALPHABETS = [
    ["0", "1", "2"],
    ["R", "G", "B"],
    ["-5", "7", "07"],
    ["+", "é", "sum"],
    ["1", "3000000", "9999999"],
    ["999999997", "999999998", "999999999"],
]
WORDS = "p1 p2 P3 p0 p4 p01 sum distinct count and or not in NOT if lambda True R é"
CALLS = "count( abs( min( max"
SIGNS = '( ( ) ) , + - * % ** / // == != < <= > >= = ! & | ~ . : [ ] \'+\' "R" "'
NUMBERS = f"0 1 2 1.5 1e3 0x1 ² ٣ {10**13 - 1} {10**13} {10**13 + 1} p{10**30}"
TOKENS = f"{WORDS} {CALLS} {SIGNS} {NUMBERS}".split()


def odd_constraint(rng, alphabet):
    sound = random_constraint(rng, 3, alphabet)
    words = re.findall(r"\w+|[=!<>]=|\S", sound)
    match rng.randrange(7):
        case 0:
            return odd_text(rng)
        case 1:
            return mutated(rng, sound.encode()).decode(errors="replace")
        case 2:
            return " ".join(rng.choices(TOKENS, k=rng.randint(1, 8)))
        case 3:
            before, after = rng.choice(
                [("(", ")"), ("not ", ""), ("-", ""), ("p1*", ""), ("p2%2*", ""), ("count(", ")")]
            )
            times = rng.choice([1, 8, 15, 31, 33, 70, 160, 480])
            return before * times + sound + after * times
        case 4:
            return re.sub(r"\b[1-5]\b", lambda _: str(10 ** rng.randint(0, 13) - 1), sound)
    start = rng.randrange(len(words))
    words[start : start + rng.randint(0, 2)] = rng.choices(TOKENS, k=rng.randint(0, 2))
    return " ".join(words)


def assert_plain_refusal(error, field, text):
    assert error.code.name == "INVALID_ARGUMENT", text
    assert f"{field}[0]" in error.field, text
    assert_plain(str(error))


def is_accepted(service, rng):
    """A constraint is refused in plain words, or else both engines give it one meaning."""
    alphabet = rng.choice(ALPHABETS)
    notebook = pb.Notebook(game=pb.Game(rules=pb.Rules(length=3, alphabet=alphabet)))
    field = rng.choice(["constraints"] * 3 + ["secret_constraints", "probe_constraints"])
    text = odd_constraint(rng, alphabet)
    getattr(notebook if field == "constraints" else notebook.game.rules, field).append(text)
    try:
        table, solved = (
            service.list_candidates(pb.ListCandidatesRequest(notebook=notebook, engine=engine))
            for engine in (pb.ENGINE_TABLE, pb.ENGINE_CP_SAT)
        )
        service.suggest_probe(pb.SuggestProbeRequest(notebook=notebook))
        service.deduce_facts(pb.DeduceFactsRequest(notebook=notebook, explain=True))
    except NextprobeError as error:
        assert_plain_refusal(error, field, text)
        return False
    assert table.candidates == solved.candidates, text
    assert_plain(table.state_message)
    return True


def test_a_constraint_is_read_or_refused():
    service, cases = Service(), 500 * TIMES
    accepted = sum(is_accepted(service, random.Random(seed)) for seed in range(cases))
    assert cases / 10 < accepted < cases / 2


@pytest.mark.parametrize(
    "text", ["open({path!r}, 'w') == 1", "count(__import__('os').mkdir({path!r})) == 1"]
)
def test_a_constraint_is_never_run(text, tmp_path):
    path = tmp_path / "made"
    constraints = [text.format(path=str(path))]
    notebook = pb.Notebook(game=pb.Game(name="mastermind"), constraints=constraints)
    with pytest.raises(NextprobeError, match="at character"):
        Service().list_candidates(pb.ListCandidatesRequest(notebook=notebook))
    assert not path.exists()
