"""Lanes are SIMD vectors of 64 numbers, with which a kernel handles 64 probes at once.

LLVM maps them onto whatever the processor has: one AVX-512 register of bytes, two AVX2 registers,
four NEON ones. Operators work lane by lane. The right operand may be a plain number or lanes of
another type, and is converted to the type of the left. A comparison gives a mask, whose lanes count
as 0 and 1. Integer lanes are unsigned and wrap around.

Use a mask before the next branch or loop. Without AVX-512, LLVM carries one across a branch as 64
separate numbers, which is very slow. Keep it as bits or as integer lanes instead.

The body of each function here writes its code with the `Emitter` of `base/jit/instructions.py`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from nextprobe_solver.base.codes import LANES
from nextprobe_solver.base.jit.declarations import INSTRUCTIONS, Instruction

ONE: Any = np.uint64(1)

Lanes = Any
"""This is the type annotation for lanes, which exist only in compiled code."""


def _instruction(result: Callable[..., Any]) -> Callable[[Callable[[Any], Any]], Any]:
    """Make a function callable in kernels: `result` gives its type, its body emits its code."""

    def define(emit: Callable[[Any], Any]) -> Any:
        INSTRUCTIONS.append(Instruction(emit, result))
        return emit

    return define


@_instruction(lambda types, array, index: types.lanes(array.dtype))
def load(call: Any) -> Any:
    """`load(array, index)` gives the 64 elements that start at the index."""
    return call.builder.load(call.address(call.result), align=1)


@_instruction(lambda types, array, index, lanes: types.none)
def store(call: Any) -> Any:
    """`store(array, index, lanes)` writes the lanes at the index, in the array's type."""
    lanes = call.lanes(call.types[0].dtype)
    call.builder.store(call.operand(2, lanes), call.address(lanes), align=1)
    return call.context.get_dummy_value()


@_instruction(lambda types, value, dtype: types.lanes(dtype.instance_type))
def lanes_of(call: Any) -> Any:
    """`lanes_of(value, dtype)` puts a number in every lane, or converts other lanes."""
    return call.operand(0, call.result)


@_instruction(lambda _, mask, chosen, other: chosen)
def where(call: Any) -> Any:
    """`where(mask, chosen, other)` takes `chosen` where the mask is set, and `other` elsewhere."""
    return call.builder.select(call.values[0], call.values[1], call.operand(2, call.result))


@_instruction(lambda _, left, right: left)
def larger(call: Any) -> Any:
    """`larger(left, right)` gives the larger integer in each lane."""
    return call.call("umax", call.values[0].type, call.values[0], call.operand(1, call.result))


@_instruction(lambda _, left, right: left)
def smaller(call: Any) -> Any:
    """`smaller(left, right)` gives the smaller integer in each lane."""
    return call.call("umin", call.values[0].type, call.values[0], call.operand(1, call.result))


@_instruction(lambda _, lanes: lanes.element)
def total(call: Any) -> Any:
    """`total(lanes)` gives the sum of integer lanes."""
    return call.call("vector.reduce.add", call.values[0].type.element, call.values[0])


@_instruction(lambda _, lanes: lanes)
def bit_counts(call: Any) -> Any:
    """`bit_counts(lanes)` counts the set bits in each integer lane."""
    return call.call("ctpop", call.values[0].type, call.values[0])


@_instruction(lambda _, lanes: lanes.element)
def lowest(call: Any) -> Any:
    """`lowest(lanes)` gives the minimum of float lanes."""
    return call.call("vector.reduce.fmin", call.values[0].type.element, call.values[0])


@_instruction(lambda _, lanes: lanes.element)
def highest(call: Any) -> Any:
    """`highest(lanes)` gives the maximum of integer lanes."""
    return call.call("vector.reduce.umax", call.values[0].type.element, call.values[0])


@_instruction(lambda types, mask: types.uint64)
def to_bits(call: Any) -> Any:
    """`to_bits(mask)` packs a mask into a uint64, with lane 0 as the lowest bit."""
    return call.builder.bitcast(call.values[0], call.integer(LANES))


@_instruction(lambda types, bits: types.mask)
def to_mask(call: Any) -> Any:
    """`to_mask(bits)` unpacks a uint64 into a mask."""
    return call.builder.bitcast(call.values[0], call.context.get_value_type(call.result))


@_instruction(lambda types, bits: types.int64)
def first_bit(call: Any) -> Any:
    """`first_bit(bits)` gives the place of the lowest set bit of a uint64, or 64 if it is zero."""
    return call.builder.cttz(call.values[0], call.integer(1)(0))


@_instruction(lambda types, bits: types.int64)
def bit_count(call: Any) -> Any:
    """`bit_count(bits)` counts the set bits of a uint64."""
    return call.builder.ctpop(call.values[0])
