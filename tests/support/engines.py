"""Feedback functions as authors write them, right and wrong. None uses the solver's own code."""

from collections import Counter


def _black(secret, guess):
    return sum(s == g for s, g in zip(secret, guess, strict=True))


def _common(secret, guess):
    return (Counter(secret) & Counter(guess)).total()


def right_counts(secret, guess):
    return _black(secret, guess), _common(secret, guess) - _black(secret, guess)


def swapped(secret, guess):
    return right_counts(secret, guess)[::-1]


def forgets_to_subtract(secret, guess):
    return _black(secret, guess), _common(secret, guess)


def counts_every_guessed_copy(secret, guess):
    black = _black(secret, guess)
    return black, sum(peg in secret for peg in guess) - black


def counts_every_hidden_copy(secret, guess):
    return counts_every_guessed_copy(guess, secret)


def counts_in_one_pass(secret, guess):
    marks = marks_in_one_pass(secret, guess)
    return marks.count("G"), marks.count("Y")


def counts_sets(secret, guess):
    """None of the known faults, and it can go below zero."""
    black = _black(secret, guess)
    return black, len(set(secret) & set(guess)) - black


def right_marks(secret, guess):
    marks = ["G" if s == g else "B" for s, g in zip(secret, guess, strict=True)]
    spare = [s for s, mark in zip(secret, marks, strict=True) if mark == "B"]
    for i, letter in enumerate(guess):
        if marks[i] == "B" and letter in spare:
            spare.remove(letter)
            marks[i] = "Y"
    return "".join(marks)


def marks_every_copy(secret, guess):
    return ["G" if g == secret[i] else "Y" if g in secret else "B" for i, g in enumerate(guess)]


def marks_in_one_pass(secret, guess):
    left, marks = Counter(secret), ""
    for s, g in zip(secret, guess, strict=True):
        marks += "G" if s == g else "Y" if left[g] > 0 else "B"
        left[g] -= 1
    return marks


def marks_from_the_right(secret, guess):
    """None of the known faults."""
    return right_marks(secret[::-1], guess[::-1])[::-1]
