import random

import numpy as np

from nextprobe_solver.engines.bitsets import BitLogic


def test_statements_are_those_of_each_secret_alone():
    rng = random.Random(0)
    for _ in range(60):
        secrets = [rng.choices(range(3), k=4) for _ in range(rng.randrange(20))]
        logic = BitLogic(np.array(secrets, np.uint8).reshape(-1, 4))
        symbol = rng.randrange(3)
        earlier = rng.randrange(4)
        least = rng.randint(-1, 4)
        most = rng.randint(-1, 4)
        statements = [logic.holds(0, 1), ~logic.holds(3, 2), logic.has_copy(symbol, earlier)]
        counts = [(s[0] == 1) + (s[3] != 2) + (s.count(symbol) > earlier) for s in secrets]
        expected = sum(1 << index for index, count in enumerate(counts) if least <= count <= most)
        assert logic.between(statements, least, most) & logic.every == expected
