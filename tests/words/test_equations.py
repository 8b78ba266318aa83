"""The rules that explain a refused equation are those of the built-in lists."""

from random import Random

import pytest

from nextprobe_solver.words.built_in import BuiltInList, read_built_in_list
from nextprobe_solver.words.equations import broken_rule


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("12345678", "one equals sign"),
        ("1+1=2=02", "one equals sign"),
        ("10=5+2+3", "right side"),
        ("-1+11=10", "one operator between"),
        ("123=0123", "needs an operator"),
        ("05+05=10", "leading zero"),
        ("10+5/0=1", "may be 0"),
        ("1+2/3=10", "comes to 5/3, not 10"),
    ],
)
def test_the_first_broken_rule_is_named(text, rule):
    assert rule in broken_rule(text)


@pytest.mark.parametrize("name", [BuiltInList.EQUATIONS_6, BuiltInList.EQUATIONS_8])
def test_a_text_breaks_a_rule_just_when_it_is_not_listed(name):
    listed = read_built_in_list(name).secrets
    known = set(listed)
    random = Random(1)
    for equation in random.choices(listed, k=3000):
        place = random.randrange(len(equation))
        changed = equation[:place] + random.choice("0123456789+-*/=") + equation[place + 1 :]
        assert broken_rule(equation) is None
        assert (broken_rule(changed) is None) == (changed in known)
