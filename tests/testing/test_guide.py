import inspect
import re
from pathlib import Path

import pytest

from nextprobe_server.testing import WrongFeedbackError, audit_feedback

GUIDE = (Path(__file__).parents[2] / "docs/testing.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)


def defined_by(example):
    names = {}
    exec(example, names)
    return names


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_examples_pass(example, request):
    tests = [test for name, test in defined_by(example).items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test(*map(request.getfixturevalue, inspect.signature(test).parameters))


def test_the_failure_reads_as_shown():
    with pytest.raises(WrongFeedbackError) as raised:
        audit_feedback(defined_by(EXAMPLES[0])["colour"], "wordle")
    assert f"```text\n{raised.value}\n```" in GUIDE
