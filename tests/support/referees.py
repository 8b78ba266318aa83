"""Checks that hold for every referee."""

import pickle

import pytest

from nextprobe_solver.arena import RefusalError


def assert_refused(referee, action, why):
    """Pickling takes in the hidden state too: the secret and the random generator."""
    before = pickle.dumps(referee)
    with pytest.raises(RefusalError, match=why) as refusal:
        referee.act(action)
    assert pickle.dumps(referee) == before
    return refusal.value
