"""Takes probes from a position's queue, skipping those that are useless or equivalent to another.

Equivalent probes are sure to cost the same. Either they make the same parts, or they differ only by
renaming symbols and moving a code's positions (symmetry reduction).
"""

from typing import Any

import numpy as np

from nextprobe_solver.advice.search.kernels.prefilter import symbol_bit, symbols_in
from nextprobe_solver.advice.search.kernels.scan import pop
from nextprobe_solver.advice.search.kernels.split import distribute, measure, members_of
from nextprobe_solver.advice.search.kernels.state import (
    ANY,
    NO_PROBE,
    UNBOUNDED,
    Search,
    Symmetries,
    is_safe,
    mix,
)
from nextprobe_solver.base.codes import NO_SYMBOL, Array, Codes
from nextprobe_solver.base.compiler import Record, entry, inline, kernel

_UNPLAYED = 64
"""In the hash of a probe's class, the unplayed symbols are numbered from here."""
_ELIMINATED = 128
"""In that hash, this stands for every symbol that is not live."""
_HIGH_SYMBOLS = 256
"""In that hash, this is added to a played symbol that could be taken for one of those numbers."""


@entry
def narrow(symmetries: Symmetries, level: int, count: int, probe: Array) -> int:
    """Copy to the next level the symmetries that also fix this probe. Return how many there are.

    Once only the identity is left and no two symbols are interchangeable, that counts as none.
    """
    kept = unplayed = 0
    for index in range(count):
        images = symmetries.maps[level + 1, kept]
        before = symmetries.maps[level, index]
        for symbol in range(len(images)):
            images[symbol] = before[symbol]
        permutation = symmetries.chosen[level, index]
        if _extend(images, before, symmetries.permutations[permutation], probe):
            symmetries.chosen[level + 1, kept] = permutation
            kept += 1
    if kept == 1:
        for image in symmetries.maps[level + 1, 0]:
            unplayed += image == NO_SYMBOL
    return 0 if kept == 1 and unplayed < 2 else kept


@inline
def _extend(images: Array, before: Array, permutation: Array, probe: Array) -> bool:
    """Try to map the probe's new symbols so that it comes out of the permutation unchanged.

    `images` starts as a copy of `before`, which maps the played symbols among themselves.
    """
    for position in range(len(probe)):
        symbol = probe[permutation[position]]
        image = probe[position]
        if images[symbol] == NO_SYMBOL:
            # The images so far are the symbols played before, and those of earlier positions.
            if before[image] != NO_SYMBOL:
                return False
            for earlier in range(position):
                if probe[earlier] == image:
                    return False
            images[symbol] = image
        elif images[symbol] != image:
            return False
    return True


@entry
def lower_to_least(symmetries: Symmetries, count: int, probes: Codes, least: Codes) -> None:
    """Lower each code of `least` to the first in order that is symmetric to its probe at the root.

    The last row of `least` is room to work in.
    """
    image = least[-1]
    for probe in range(len(probes)):
        for index in range(count):
            _first_image(symmetries, index, probes[probe], image)
            position = 0
            while position < len(image) - 1 and image[position] == least[probe, position]:
                position += 1
            if image[position] < least[probe, position]:
                for each in range(len(image)):
                    least[probe, each] = image[each]


@inline
def _first_image(symmetries: Symmetries, index: int, probe: Array, image: Array) -> None:
    """Apply one of the root's symmetries, and name the unplayed symbols in order as they come."""
    permutation = symmetries.permutations[symmetries.chosen[0, index]]
    unplayed = 0
    for position in range(len(probe)):
        symbol = probe[permutation[position]]
        first = 0
        while probe[permutation[first]] != symbol:
            first += 1
        if symmetries.maps[0, index, symbol] != NO_SYMBOL:
            image[position] = symmetries.maps[0, index, symbol]
        elif first < position:
            image[position] = image[first]
        else:
            while symmetries.maps[0, index, unplayed] != NO_SYMBOL:
                unplayed += 1
            image[position] = unplayed
            unplayed += 1


@kernel
def class_of(symmetries: Symmetries, level: int, count: int, probe: Array, live: Any) -> int:
    """Hash a probe alike with those that are symmetric to it or differ only in symbols not live."""
    least = UNBOUNDED
    for index in range(count):
        permutation = symmetries.permutations[symmetries.chosen[level, index]]
        key = 0
        for position in range(len(probe)):
            symbol = probe[permutation[position]]
            image = np.int64(symmetries.maps[level, index, symbol])
            if not live & symbol_bit(symbol):
                image = np.int64(_ELIMINATED)
            elif image == NO_SYMBOL:
                first = 0
                while probe[permutation[first]] != symbol:
                    first += 1
                image = np.int64(_UNPLAYED + first)
            elif image >= _UNPLAYED:
                image += _HIGH_SYMBOLS
            key = mix(key, image + 1)
        least = min(least, key)
    return least


@inline
def begin_visit(search: Search, position: Record) -> tuple[int, Any]:
    """Return a key for this visit's entries in `tried`, and the symbols that tell probes apart."""
    control = search.control[0]
    live = ~np.uint64(0)
    control.serial += 1
    if position.symmetries and control.probe_rule == ANY:
        live = symbols_in(search.matrix.secrets, members_of(search.stack, position))
    return mix(control.serial, 0), live


@kernel
def next_probe(search: Search, position: Record, visit: int, live: Any) -> tuple[int, int]:
    """Measure and return the next probe, with its bound. A stop is heeded only after a skip."""
    matrix = search.matrix
    stack = search.stack
    control = search.control[0]
    probe = NO_PROBE
    while True:
        if probe != NO_PROBE and search.stop[0]:
            control.halted = True
            return NO_PROBE, UNBOUNDED
        probe = pop(search.queue, position.level)
        control.work += 15
        if probe == NO_PROBE:
            return NO_PROBE, UNBOUNDED
        if position.symmetries:
            code = matrix.probes[probe]
            count = position.symmetries
            control.work += 3 * count * len(code)
            kind = class_of(search.symmetries, position.level, count, code, live)
            if _has_equivalent(search, position, probe, visit ^ kind):
                continue
        bound = measure(matrix, stack, control, position, probe)
        if _is_useless(search, position, probe):
            continue
        # Under a probe rule, the same parts may come with different legal probes.
        if control.probe_rule != ANY or not _has_equivalent(
            search, position, probe, visit ^ _partition(search, position)
        ):
            return probe, bound


@inline
def _is_useless(search: Search, position: Record, probe: int) -> bool:
    """Say whether the measured probe neither splits the set nor makes a loss pay more."""
    control = search.control[0]
    first = search.stack.parts[position.level + 1, 0]
    if position.parts != 1 or first.size < position.size:
        return False
    if not control.losses_differ or is_safe(control, position):
        return True
    distribute(search.matrix, search.stack, control, position, probe)
    return bool(first.in_place == position.in_place)


@inline
def _partition(search: Search, position: Record) -> int:
    """Hash the measured parts, and their feedback too where a loss would be paid by it."""
    control = search.control[0]
    feedback_matters = control.losses_differ and not is_safe(control, position)
    key = 0
    for part in search.stack.parts[position.level + 1, : position.parts]:
        key ^= mix(mix(part.key, part.feedback * feedback_matters), part.check)
    return key


@inline
def _has_equivalent(search: Search, position: Record, probe: int, kind: int) -> bool:
    """Say whether a probe of this kind came before. If none did, this one represents the kind."""
    queue = search.queue
    kind = kind | 1 << 62  # An empty slot holds 0.
    tried = queue.tried[kind & (len(queue.tried) - 1)]
    if tried.kind != kind:
        tried.kind = kind
        tried.probe = probe
        return False
    if position.level == 0:
        queue.representatives[probe] = tried.probe
    return True
