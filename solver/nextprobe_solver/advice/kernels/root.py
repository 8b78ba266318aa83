"""What Python asks of a search at its root, which is parts[0, 0]."""

from nextprobe_solver.advice.kernels.equivalence import begin_visit, next_probe
from nextprobe_solver.advice.kernels.queue import drop_hopeless
from nextprobe_solver.advice.kernels.scan import scan
from nextprobe_solver.advice.kernels.solve import descend, enter, solve
from nextprobe_solver.advice.kernels.split import measure, set_floors
from nextprobe_solver.advice.kernels.state import NO_PROBE, UNBOUNDED, Search
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import entry


@entry
def queue_probes(search: Search) -> int:
    """Scan the root, and return the least that it can cost."""
    root = search.stack.parts[0, 0]
    set_floors(search.stack, search.control[0], root)
    return scan(search, root, UNBOUNDED, 0)


@entry
def take_probes(search: Search, limit: int, probes: Array) -> int:
    """Fill `probes` with the queued ones that may cost under `limit`. Return how many there are.

    That is fewer if the search is halted.
    """
    root, control = search.stack.parts[0, 0], search.control[0]
    drop_hopeless(search.queue, 0, limit)
    visit, live = begin_visit(search, root)
    for count in range(len(probes)):
        probes[count], _ = next_probe(search, root, visit, live)
        control.halted = count > 0 and (control.work > control.budget or search.stop[0] != 0)
        if probes[count] == NO_PROBE or control.halted:
            return count
    return len(probes)


@entry
def try_probes(search: Search, probes: Array, costs: Array, limit: int) -> int:
    """Search the probes in turn until one gets its entry in `costs` down, and under `limit`.

    Return how many are done with. That is fewer if the search is halted.
    """
    stack, control = search.stack, search.control[0]
    root = stack.parts[0, 0]
    set_floors(stack, control, root)
    for done, probe in enumerate(probes):
        ceiling = min(limit, costs[probe])
        cost = measure(search.matrix, stack, control, root, probe)
        if cost < ceiling:
            cost = enter(search, root, probe, cost)
        for index in range(root.pending):
            if cost >= ceiling:
                break
            part = descend(search, root, probe, stack.pending[1, index])
            others = cost - part.known
            cost = others + solve(search, part, ceiling - others)
        if control.halted:
            return done
        if cost < ceiling:
            costs[probe] = cost
            return done + 1
    return len(probes)
