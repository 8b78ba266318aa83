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
    """It can go below zero."""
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
    return right_marks(secret[::-1], guess[::-1])[::-1]


def marks_each_letter_once(secret, guess):
    spare, marks = {s for s, g in zip(secret, guess, strict=True) if s != g}, ""
    for s, g in zip(secret, guess, strict=True):
        marks += "G" if s == g else "Y" if g in spare else "B"
        spare -= {g} if s != g else set()
    return marks


def marks_with_marker(marker):
    """It overwrites each letter of the secret that it has used."""

    def engine(secret, guess):
        marks = ["G" if s == g else "B" for s, g in zip(secret, guess, strict=True)]
        left = [marker if mark == "G" else s for s, mark in zip(secret, marks, strict=True)]
        for i, letter in enumerate(guess):
            if marks[i] == "B" and letter in left:
                marks[i], left[left.index(letter)] = "Y", marker
        return "".join(marks)

    return engine


def counts_with_marker(marker):
    """It overwrites the used pegs of both codes, and skips what looks used."""

    def engine(secret, guess):
        black, white, secret, guess = _black(secret, guess), 0, list(secret), list(guess)
        for i, peg in enumerate(guess):
            if peg == secret[i]:
                secret[i] = guess[i] = marker
        for peg in guess:
            if peg != marker and peg in secret:
                white, secret[secret.index(peg)] = white + 1, marker
        return black, white

    return engine


def pegs_by_position(secret, guess):
    return [{"G": "black", "Y": "white"}[m] for m in right_marks(secret, guess) if m != "B"]
