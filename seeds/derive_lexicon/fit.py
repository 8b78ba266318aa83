"""Fits the weights of the signals to the dictionaries of small games."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

MOST_STEPS = 100
LONGEST_STEP = 4.0
"""In log-odds of any one word. Newton's method overshoots when it starts far away."""


def fit(
    lexicon: Mapping[str, Mapping[str, float]], dictionaries: Sequence[Collection[str]]
) -> dict[str, float]:
    """Logistic regression with a standard normal prior on each weight, by Newton's method.

    Each dictionary has an intercept of its own, so that its size does not bias the weights.
    """
    names = list(next(iter(lexicon.values())))
    values = np.array([[found[name] for name in names] for found in lexicon.values()], float)
    intercepts = np.repeat(np.eye(len(dictionaries)), len(lexicon), axis=0)
    design = np.hstack([np.tile(values, (len(dictionaries), 1)), intercepts])
    listed = np.array([word in dictionary for dictionary in dictionaries for word in lexicon])
    prior = np.diag([1.0] * len(names) + [0.0] * len(dictionaries))
    weights = np.zeros(design.shape[1])
    for _ in range(MOST_STEPS):
        chances = 1 / (1 + np.exp(-design @ weights))
        gradient = design.T @ (listed - chances) - prior @ weights
        step = np.linalg.solve(design.T * (chances * (1 - chances)) @ design + prior, gradient)
        length = np.abs(design @ step).max()
        if length < 1e-6:
            return dict(zip(names, weights[: len(names)].tolist(), strict=True))
        weights += step / max(1, length / LONGEST_STEP)
    raise ValueError("the fit does not converge: does each dictionary hold words of the lexicon?")
