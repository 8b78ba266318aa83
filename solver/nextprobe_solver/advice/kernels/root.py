"""What Python asks of a search at its root, which is parts[0, 0]."""

from nextprobe_solver.advice.kernels.scan import scan
from nextprobe_solver.advice.kernels.sieve import begin_visit, next_probe
from nextprobe_solver.advice.kernels.solve import descend, enter, solve
from nextprobe_solver.advice.kernels.split import measure, set_floors
from nextprobe_solver.advice.kernels.state import NO_PROBE, UNBOUNDED, Search
from nextprobe_solver.table.compiler import Array, entry


@entry
def queue_probes(search: Search) -> int:
    """Scan the root, and return the least that it can cost."""
    root = search.stack.parts[0, 0]
    set_floors(search.stack, search.control[0], root)
    return scan(search, root, UNBOUNDED, 0)


@entry
def take_probes(search: Search, probes: Array) -> int:
    """Fill `probes` with the root's next, one of each kind. Return how many there were."""
    root = search.stack.parts[0, 0]
    _, live = begin_visit(search, root)
    for count in range(len(probes)):
        probes[count], _ = next_probe(search, root, 1, live)
        if probes[count] == NO_PROBE:
            return count
    return len(probes)


@entry
def cost_of(search: Search, probe: int, limit: int) -> int:
    """The cost of playing the probe at the root if it is under `limit`, else `limit` or more."""
    stack, control = search.stack, search.control[0]
    root = stack.parts[0, 0]
    set_floors(stack, control, root)
    cost = enter(search, root, probe, measure(search.board, stack, control, root, probe))
    for index in range(root.pending):
        if cost >= limit:
            break
        part = descend(search, root, probe, stack.pending[1, index])
        others = cost - part.known
        cost = others + solve(search, part, limit - others)
    return cost
