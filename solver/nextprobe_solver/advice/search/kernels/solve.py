"""Runs the branch and bound: a position costs its cheapest probe, and a probe the sum of its parts.

Python calls the entry points at the end, which work on the root position, parts[0, 0].
"""

from nextprobe_solver.advice.kernels.matrix import is_wide
from nextprobe_solver.advice.search.kernels.scan import prune_queue, scan
from nextprobe_solver.advice.search.kernels.split import (
    collisions,
    distribute,
    is_too_deep,
    measure,
    members_of,
    restrict,
    set_rank_bounds,
)
from nextprobe_solver.advice.search.kernels.state import (
    ANY,
    FULL_WIDTH,
    NO_PROBE,
    UNBOUNDED,
    Search,
    is_safe,
    recall,
    remember,
)
from nextprobe_solver.advice.search.kernels.symmetry import begin_visit, narrow, next_probe
from nextprobe_solver.base.codes import Array
from nextprobe_solver.base.compiler import Record, entry, inline, kernel

_NULL_WINDOW, _SHARED, _EXACT = range(3)
"""The parts of a probe are searched in these stages, any of which may prune it.

The first only tests each part's bound. In the second, each part has to prove its share of what the
probe's bound lacks, since the last steps up to a true cost are by far the dearest.
"""

# These sizes were measured on 4 by 7 and 4 by 8. They change only the speed.
_MIN_TESTED = 6
"""A complete search skips the null window of a smaller part."""
_MIN_SHARED = 30
"""A smaller position skips the shared stage."""
_MAX_TESTED = 100
"""A complete search skips the null windows of a larger position."""
_MAX_TOLD_APART = 8
"""With few feedbacks, no larger position is checked for a candidate that tells all apart."""


@kernel
def solve(search: Search, position: Record, limit: int) -> int:
    """Return the cost and set `position.probe` if the cost is under `limit`, else `limit` or more.

    Below the full width, the cost is that of the best strategy among the probes tried.
    """
    control = search.control[0]
    level = position.level
    if position.left == 0 or _is_trivial(control, position):
        return _trivial_cost(search, position)
    cuts = control.cuts
    best = recall(search.memo, control, position)
    if control.has_unplayable and best == UNBOUNDED:
        # Where no probe helps any more, the game is played out to a loss.
        lost = control.step * position.left + search.stack.penalties[position.in_place]
        best = lost * position.weight
        position.probe = NO_PROBE
    if position.known >= min(best, limit):
        return min(position.known, best)
    if best < control.enough:
        control.cuts += 1
        return best
    if control.work > control.budget or search.stop[0] or is_too_deep(search.stack, position):
        control.halted = True
        return UNBOUNDED
    best = _expand(search, position, best, limit)
    visit, live = begin_visit(search, position)
    tried = 0
    while position.known < min(best, limit) and not control.halted:
        ceiling = min(best, limit)
        probe, cost = next_probe(search, position, visit, live)
        if control.halted:
            break
        if probe == NO_PROBE or tried == control.width or best < control.enough:
            control.cuts += probe != NO_PROBE
            position.known = ceiling
            break
        tried += control.width != FULL_WIDTH
        if cost < ceiling:
            cost = enter(search, position, probe, cost)
        for stage in range(_EXACT + 1):
            if cost >= ceiling or not _is_stage_useful(control, position, stage, ceiling):
                continue
            shares = _sum_of_shares(search, position) if stage == _SHARED else 0
            for index in search.stack.pending[level + 1, : position.pending]:
                if cost >= ceiling:
                    break
                part = search.stack.parts[level + 1, index]
                rise = ceiling - cost
                if stage == _NULL_WINDOW:
                    if part.size < _MIN_TESTED and control.width == FULL_WIDTH:
                        continue
                    rise = 1
                elif stage == _SHARED:
                    rise = min(rise, 1 + int(rise * (_share(part) / shares)))
                    shares -= _share(part)
                others = cost - part.known
                part.known = solve(
                    search, descend(search, position, probe, index), part.known + rise
                )
                cost = others + part.known
        if cost < ceiling:
            best = cost
            position.probe = probe
            prune_queue(search.queue, level, best)
    width = FULL_WIDTH if control.cuts == cuts else control.width
    remember(search.memo, control, position, best, width)
    return UNBOUNDED if control.halted else min(position.known, best)


@inline
def _is_stage_useful(control: Record, position: Record, stage: int, ceiling: int) -> bool:
    """Say whether a stage is likely to save more work than it takes. The last always runs."""
    if stage == _EXACT or ceiling >= UNBOUNDED // 2 or position.pending < 2 or control.enough:
        return stage == _EXACT
    if control.width != FULL_WIDTH:
        return stage == _NULL_WINDOW
    return bool(position.size >= _MIN_SHARED if stage == _SHARED else position.size <= _MAX_TESTED)


@inline
def _share(part: Record) -> int:
    """Weigh a part's share of what a bound lacks. A larger part has a looser bound."""
    return int(part.size * (part.size + 20))


@inline
def _sum_of_shares(search: Search, position: Record) -> int:
    total = 0
    level = position.level + 1
    for index in search.stack.pending[level, : position.pending]:
        total += _share(search.stack.parts[level, index])
    return total


@inline
def _is_trivial(control: Record, position: Record) -> bool:
    """Say whether playing the heaviest candidate is best for certain."""
    if control.has_unplayable:
        return False
    if position.left == 1:
        return position.size == 1 or not control.losses_differ
    return bool(position.size <= 2)


@inline
def _trivial_cost(search: Search, position: Record) -> int:
    """Return the cost of a lost position, or of playing its heaviest candidate."""
    stack = search.stack
    step = search.control[0].step
    penalty: int = stack.penalties[position.in_place]
    if position.left == 0:
        return int(penalty * position.weight)
    heaviest = stack.secrets[members_of(stack, position)[0]]
    position.probe = heaviest.probe
    rest = position.weight - heaviest.weight
    return int(step * position.weight + rest * (penalty if position.left == 1 else step))


@inline
def _expand(search: Search, position: Record, best: int, limit: int) -> int:
    """Raise the position's bound and queue its probes. Return the best cost known by then."""
    stack = search.stack
    control = search.control[0]
    enough = 0
    is_even = not control.is_weighted and not control.has_unplayable
    # Few feedbacks seldom tell many candidates apart, and their scan is quick.
    most = _MAX_TOLD_APART if len(search.prefilter.bits) else position.size
    if position.size <= min(position.branching + 2, most) and position.left > 2 and is_even:
        # A candidate that tells all the others apart costs 2n - 1, and one that confuses a single
        # pair 2n. No other candidate does as well, and a non-candidate costs at least 2n.
        enough = 2 * position.size * control.step
        members = members_of(stack, position)
        for member in members:
            probe = stack.secrets[member].probe
            count = collisions(search.matrix, stack, members, probe, 1 if best <= enough else 2)
            control.work += 20
            if count < (1 if best <= enough else 2):
                best = enough + (count - 1) * control.step
                position.probe = probe
            if best < enough:
                break
        position.known = max(position.known, min(best, enough))
    if position.known < min(best, limit):
        if len(search.matrix.feedbacks) == 0 and not is_wide(search.matrix):
            set_rank_bounds(stack, control, position)
        position.known = max(position.known, scan(search, position, min(best, limit), enough))
        control.halted |= search.stop[0]
    if position.known < min(best, limit):
        set_rank_bounds(stack, control, position)
    return best


@kernel
def enter(search: Search, position: Record, probe: int, bound: int) -> int:
    """List the measured probe's parts that need a search. Return its bound, raised by the memo."""
    stack = search.stack
    control = search.control[0]
    level = position.level + 1
    distribute(search.matrix, stack, control, position, probe)
    parts = stack.parts[level]
    pending = stack.pending[level]
    count = 0
    for index in range(position.parts):
        part = parts[index]
        part.known = part.bound
        if part.size <= 2 and is_safe(control, part):
            continue
        if control.probe_rule == ANY:
            best = recall(search.memo, control, part)
            bound += part.known - part.bound
            control.work += 10
            if best == part.known:
                continue
        place = count
        while place > 0 and parts[pending[place - 1]].size > part.size:
            pending[place] = pending[place - 1]
            place -= 1
        pending[place] = index
        count += 1
    position.pending = count
    if count and position.symmetries:
        code = search.matrix.probes[probe]
        symmetries = narrow(search.symmetries, position.level, position.symmetries, code)
        for index in range(position.parts):
            parts[index].symmetries = symmetries
    return bound


@inline
def descend(search: Search, position: Record, probe: int, index: int) -> Record:
    """Return a part of the probe just entered, ready to be solved."""
    part = search.stack.parts[position.level + 1, index]
    control = search.control[0]
    if control.probe_rule != ANY and part.left and (part.size > 1 or control.has_unplayable):
        restrict(search.matrix, search.queue, control, part, probe)
    return part


@entry
def queue_probes(search: Search) -> int:
    """Scan the root, and return the least that it can cost."""
    root = search.stack.parts[0, 0]
    set_rank_bounds(search.stack, search.control[0], root)
    return scan(search, root, UNBOUNDED, 0)


@entry
def take_probes(search: Search, limit: int, probes: Array) -> int:
    """Fill `probes` with the queued ones that may cost under `limit`. Return how many there are.

    That is fewer if the search is halted.
    """
    root = search.stack.parts[0, 0]
    control = search.control[0]
    prune_queue(search.queue, 0, limit)
    visit, live = begin_visit(search, root)
    for count in range(len(probes)):
        probes[count], _ = next_probe(search, root, visit, live)
        control.halted = count > 0 and (control.work > control.budget or search.stop[0] != 0)
        if probes[count] == NO_PROBE or control.halted:
            return count
    return len(probes)


@entry
def try_probes(search: Search, probes: Array, costs: Array, limit: int) -> int:
    """Search the probes in turn until one lowers its entry in `costs` to under `limit`.

    Return how many were searched to the end, which leaves out one that was halted.
    """
    stack = search.stack
    control = search.control[0]
    root = stack.parts[0, 0]
    set_rank_bounds(stack, control, root)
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
