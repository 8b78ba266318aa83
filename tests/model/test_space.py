import numpy as np
import pytest


@pytest.mark.parametrize(("length", "is_listed"), [(3, True), (8, False)])
@pytest.mark.parametrize("is_distinct", [False, True])
def test_a_sample_is_even_over_the_codes_that_constraints_allow(
    catalog, length, is_listed, is_distinct
):
    """A small space is listed. A large one is drawn from, and the forbidden codes are dropped."""
    rules = {"length": length, "alphabet_size": 10, "distinct_secret_symbols": is_distinct}
    space = catalog.game(rules=rules | {"secret_constraints": ["p1 < 2"]}).rules.secret_space
    codes = space.sample(5_000, np.random.default_rng(0))
    assert len(codes) == pytest.approx(5_000 if is_listed else 1_000, rel=0.1)
    assert all(code in space for code in map(tuple, codes[:100].tolist()))
    assert np.bincount(codes[:, 0]) / len(codes) == pytest.approx([0.5, 0.5], abs=0.05)
