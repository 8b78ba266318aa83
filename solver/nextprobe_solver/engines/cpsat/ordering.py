"""Lists the solutions of a model in lexicographic order, which CP-SAT has no setting for."""

from nextprobe_solver.base.codes import Code
from nextprobe_solver.engines.cpsat.model import SecretModel
from nextprobe_solver.engines.cpsat.search import Search
from nextprobe_solver.engines.protocol import Found
from nextprobe_solver.model.space import CodeSpace


def solve_in_order(search: Search, model: SecretModel, wanted: int) -> Found:
    """List the candidates prefix by prefix, starting from the empty one.

    Under a long prefix a fixed search lists them in order. Under a short one it would stall, so
    CP-SAT branches as it likes, and the batch is sorted if it proves to be all that there is. If
    not, the work goes on from the long prefix of the first candidate. A prefix that is done
    makes way for a shorter one.
    """
    space = model.space
    long = _long_prefix(space, search.params.max_codes_for_fixed_search)
    codes: list[Code] = []
    prefix: Code = ()
    while len(codes) < wanted and not search.is_over:
        narrowed = search.charged(model.starting_with(prefix))
        if len(prefix) == long:
            narrowed.branch_in_order()
            batch = search.solve(narrowed, wanted - len(codes))
            codes += batch.codes
        else:
            batch = search.solve(narrowed, search.params.unordered_batch)
            if batch.is_complete:
                codes += sorted(batch.codes)
            elif batch.codes:
                prefix = _first_prefix(search, model, min(batch.codes)[:long], len(prefix))
        if batch.is_complete:
            if not prefix:
                return Found(codes, is_complete=True)
            model.start_after(prefix + (space.alphabet_size - 1,) * (space.length - len(prefix)))
            prefix = prefix[:-1]
    return Found(codes, is_complete=False)


def _long_prefix(space: CodeSpace, max_codes: int) -> int:
    """Give the length of a prefix that leaves no more than so many codes."""
    if space.words is not None:
        return 0
    size = space.alphabet_size
    length = space.length
    return next(n for n in range(length + 1) if size ** (length - n) <= max_codes)


def _first_prefix(search: Search, model: SecretModel, known: Code, settled: int) -> Code:
    """Find the lowest prefix of a candidate, unless the search is over before it is proved.

    `known` is some candidate's prefix of the length wanted, whose first `settled` symbols stay.
    """
    for position in range(settled, len(known)):
        if known[position] > 0 and not search.is_over:
            narrowed = search.charged(model.starting_with(known[:position]))
            narrowed.cp.minimize(narrowed.symbols[position])
            # The symbol cannot improve this often, so the limit never cuts the proof short.
            lower = search.solve(narrowed, model.space.alphabet_size + 1)
            known = min([known, *lower.codes])[: len(known)]
    return known
