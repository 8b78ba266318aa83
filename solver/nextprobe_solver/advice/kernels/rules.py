"""Numbers the one-step rules, as the kernels know them."""

from nextprobe_solver.model.answers import Strategy

NO_RULE = -1
KNUTH = 0
ENTROPY = 1
MOST_PARTS = 2
EXPECTED_SIZE = 3

RULES = {
    Strategy.KNUTH: KNUTH,
    Strategy.ENTROPY: ENTROPY,
    Strategy.MOST_PARTS: MOST_PARTS,
    Strategy.EXPECTED_SIZE: EXPECTED_SIZE,
}
