"""Proving by CP-SAT what no candidate does."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nextprobe_solver.cpsat.model import SecretModel
from nextprobe_solver.cpsat.search import Found, Search
from nextprobe_solver.game.notebook import Row
from nextprobe_solver.game.rules import Code, Rules
from nextprobe_solver.stop import Stop

_LOADED_PER_SECOND = 200_000
"""Rows times positions times symbols."""


class Claim(NamedTuple):
    """That a secret holds the symbol in a position or, with no position, exactly `copies` times."""

    symbol: int
    position: int | None = None
    copies: int | None = None


class Refuted(NamedTuple):
    claims: set[Claim]
    is_complete: bool
    """Whether some candidate bears out each of the other claims."""


def refute(
    rules: Rules, rows: Sequence[Row], known: Iterable[Code], budget: float, stop: Stop
) -> Refuted:
    """The claims that no candidate bears out, given some candidates to start from.

    Each solve asks for any open claim, so the last refutes them all at once. If half the budget
    does not get that far, the other half is shared out among them.
    """
    if stop.is_set:
        return Refuted(set(), is_complete=False)
    symbols, model = range(rules.alphabet_size), SecretModel(rules, rows, stop)
    claims = {Claim(symbol, position) for symbol in symbols for position in range(rules.length)}
    claims |= {Claim(symbol, None, n) for symbol in symbols for n in range(rules.length + 1)}
    claims -= _borne_out(rules, stop.until_set(known))
    # Loading a model is work that CP-SAT does not count.
    solves = int(budget * _LOADED_PER_SECOND / (len(rows) + 10) / len(symbols) / rules.length)
    search = Search(budget / 2, stop)
    for _ in range(solves):
        if not claims or search.is_over:
            break
        found = _bear_out(model, claims, search)
        if found.exhausted and not found.codes:
            return Refuted(claims, is_complete=True)
        claims -= _borne_out(rules, found.codes)
    refuted, share = set(), budget / 2 / max(len(claims), 1)
    for claim in sorted(claims, key=repr)[:solves]:
        if claim in claims and not stop.is_set:
            found = _bear_out(model, {claim}, Search(share, stop))
            refuted |= {claim} if found.exhausted and not found.codes else set()
            claims -= _borne_out(rules, found.codes)
    return Refuted(refuted, is_complete=refuted == claims)


def _bear_out(model: SecretModel, claims: set[Claim], search: Search) -> Found:
    """A candidate that bears out at least one of the claims."""
    narrowed, choices = model.starting_with(()), []
    for symbol, position, copies in model.stop.until_set(sorted(claims, key=repr)):
        if position is None:
            choices.append(narrowed.cp.new_bool_var(""))
            count = sum(holds[symbol] for holds in model.holds)
            narrowed.cp.add(count == copies).only_enforce_if(choices[-1])
        else:
            choices.append(model.holds[position][symbol])
    narrowed.cp.add_bool_or(choices)
    return search.solve(narrowed, 1)


def _borne_out(rules: Rules, codes: Iterable[Code]) -> set[Claim]:
    claims = set()
    for code in codes:
        claims |= {Claim(symbol, position) for position, symbol in enumerate(code)}
        claims |= {Claim(symbol, None, code.count(symbol)) for symbol in range(rules.alphabet_size)}
    return claims
