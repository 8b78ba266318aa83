"""Holds an explanation's steps against brute force."""

import re
from itertools import combinations

LIST = re.compile(r"listed words|dictionary|true equations|primes")


def cells_of(codes):
    return {cell for code in codes for cell in enumerate(code, 1)}


def keeping_to(left, codes):
    return [code for code in codes if cells_of([code]) <= left]


def every_cell(known):
    return cells_of((symbol,) * known.fields["length"] for symbol in range(len(known.alphabet)))


def without_words(known):
    fields = {name: value for name, value in known.fields.items() if name != "words"}
    return known.with_fields(fields)


def checked_sizes(known, found):
    """Check every step, and that together they leave just the candidates' cells."""
    left = every_cell(known)
    sizes = []
    for step in found:
        used = known.indices(step.rows, step.constraints, step.uses_possible_secrets)
        assert left >= set(step.ruled_out) != set(), known
        if "words" not in known.fields:
            _check_smallest(known, left, used, step)
        elif LIST.search(step.reason):
            assert step is found[-1], known
            _check_last(known, left, used)
        else:
            strings = keeping_to(left, without_words(known).candidates(used))
            assert cells_of(strings).isdisjoint(step.ruled_out), known
        left -= set(step.ruled_out)
        sizes.append(len(used))
    assert left == cells_of(known.candidates()), known
    return sizes


def _check_smallest(known, left, used, step):
    """The step rules out just what its clues do, and no fewer clues rule out anything."""

    def ruled_out(used):
        return left - cells_of(keeping_to(left, known.candidates(used)))

    assert set(step.ruled_out) == ruled_out(used), known
    fewer = combinations(known.everything, len(used) - 1) if used else ()
    assert not any(map(ruled_out, fewer)), known
    assert re.fullmatch(r"[A-Z].+, so,? .+\.", step.reason), known


def _check_last(known, left, used):
    """Only the candidates fit the step's clues, and it can spare none of them."""
    candidates = known.candidates()
    assert keeping_to(left, known.candidates(used)) == candidates, known
    for index in used:
        assert keeping_to(left, known.candidates({*used} - {index})) != candidates, known
