import pickle

import pytest

from nextprobe_solver import InputError, PreconditionError
from nextprobe_solver.base.errors import show, within


def test_paths_nest_and_a_row_is_also_counted_from_one():
    with pytest.raises(PreconditionError) as caught, within("notebook"), within("rows", 0):
        raise PreconditionError("too short", "probe")
    assert caught.value.field == "notebook.rows[0].probe"
    assert str(caught.value) == "notebook.rows[0].probe (row 1): too short"


def test_an_error_without_a_field_takes_the_enclosing_one():
    assert str(InputError("bad")) == "bad"
    with (
        pytest.raises(InputError, match=r"^alphabet\[2\]: bad$"),
        within("alphabet"),
        within("", 2),
    ):
        raise InputError("bad")


@pytest.mark.parametrize(
    "text", ["\x1b[31m\n\u202e\ud800", "x" * 10**6, "🟩" * 10**4, "\0" * 10**4]
)
def test_a_message_is_short_plain_text_whatever_it_echoes(text):
    assert len(show(text)) <= 48
    message = str(InputError(text))
    assert message.isprintable()
    assert len(message.encode()) < 800


def test_a_number_too_long_to_print_can_be_shown():
    assert show(10**5000) == "a huge number"


def test_an_error_crosses_processes_whole():
    assert str(pickle.loads(pickle.dumps(InputError("bad", "round")))) == "round: bad"
