"""Lanes are SIMD vectors of 64 numbers, with which a kernel handles 64 probes at once.

LLVM maps them onto whatever the processor has: one AVX-512 register of bytes, two AVX2 registers,
four NEON ones. Operators work lane by lane. The right operand may be a plain number or lanes of
another type, and is converted to the type of the left. A comparison gives a mask, whose lanes count
as 0 and 1. Integer lanes are unsigned and wrap around.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from nextprobe_solver.base.codes import LANES

ONE: Any = np.uint64(1)

Lanes = Any
"""This is the type annotation for lanes, which exist only in compiled code."""

_numba: Any = extending
_llvm: Any = cgutils
_types: Any = types
_INDEX = ir.IntType(32)


class _LanesType(_types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"Lanes({element})")


_MASK = _LanesType(types.boolean)


@_numba.register_model(_LanesType)
class _LanesModel(_numba.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, models: Any, lanes: _LanesType) -> None:
        element = models.lookup(lanes.element).get_value_type()
        super().__init__(models, lanes, ir.VectorType(element, LANES))


class _Emitter:
    """An emitter writes the LLVM instructions of one call."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder = context, builder
        self.types, self.values, self.result = signature.args, values, signature.return_type

    def operand(self, index: int, lanes: _LanesType) -> Any:
        """Convert an argument to lanes of the given type."""
        value, source = self.values[index], self.types[index]
        vector = self.context.get_value_type(lanes)
        if not isinstance(source, _LanesType):
            number = self.context.cast(self.builder, value, source, lanes.element)
            first = self.builder.insert_element(vector(ir.Undefined), number, _INDEX(0))
            return self.builder.shuffle_vector(first, first, ir.VectorType(_INDEX, LANES)(None))
        if source == lanes:
            return value
        if _is_float(lanes):
            if not _is_float(source):
                return self.builder.uitofp(value, vector)
            widens = source.element.bitwidth < lanes.element.bitwidth
            return (self.builder.fpext if widens else self.builder.fptrunc)(value, vector)
        widens = value.type.element.width < vector.element.width
        return (self.builder.zext if widens else self.builder.trunc)(value, vector)

    def address(self, lanes: _LanesType) -> Any:
        """Give a pointer to the lanes at the array and index that are the first two arguments."""
        array_type, index_type = self.types[:2]
        array = self.context.make_array(array_type)(self.context, self.builder, self.values[0])
        index: Any = [(self.values[1], index_type)]
        if isinstance(index_type, _types.BaseTuple):
            index = zip(_llvm.unpack_tuple(self.builder, self.values[1]), index_type, strict=True)
        steps = [self.context.cast(self.builder, *step, types.intp) for step in index]
        first = _llvm.get_item_pointer(self.context, self.builder, array_type, array, steps)
        return self.builder.bitcast(first, self.context.get_value_type(lanes).as_pointer())

    def call(self, name: str, result: Any, *arguments: Any) -> Any:
        """Call the LLVM intrinsic `name` for the type of the first argument."""
        element = arguments[0].type.element
        signature = ir.FunctionType(result, [argument.type for argument in arguments])
        name = f"llvm.{name}.v{LANES}{element.intrinsic_name}"
        function = _llvm.get_or_insert_function(self.builder.module, signature, name)
        is_float = not isinstance(element, ir.IntType)
        return self.builder.call(function, arguments, fastmath=("nnan", "nsz") if is_float else ())


def _is_float(lanes: _LanesType) -> bool:
    return isinstance(lanes.element, types.Float)


def _instruction(result: Callable[..., Any]) -> Callable[[Callable[[_Emitter], Any]], Any]:
    """Make a function callable in kernels: `result` gives its type, its body emits its code."""

    def define(emit: Callable[[_Emitter], Any]) -> Any:
        _numba.type_callable(emit)(lambda _: result)
        _numba.lower_builtin(emit, _types.VarArg(types.Any))(lambda *call: emit(_Emitter(*call)))
        return emit

    return define


@_instruction(lambda array, index: _LanesType(array.dtype))
def load(call: _Emitter) -> Any:
    """`load(array, index)` gives the 64 elements that start at the index."""
    return call.builder.load(call.address(call.result), align=1)


@_instruction(lambda array, index, lanes: types.none)
def store(call: _Emitter) -> Any:
    """`store(array, index, lanes)` writes the lanes at the index, in the array's type."""
    lanes = _LanesType(call.types[0].dtype)
    call.builder.store(call.operand(2, lanes), call.address(lanes), align=1)
    return call.context.get_dummy_value()


@_instruction(lambda value, dtype: _LanesType(dtype.instance_type))
def lanes_of(call: _Emitter) -> Any:
    """`lanes_of(value, dtype)` puts a number in every lane, or converts other lanes."""
    return call.operand(0, call.result)


@_instruction(lambda mask, chosen, other: chosen)
def where(call: _Emitter) -> Any:
    """`where(mask, chosen, other)` takes `chosen` where the mask is set, and `other` elsewhere."""
    return call.builder.select(call.values[0], call.values[1], call.operand(2, call.result))


@_instruction(lambda left, right: left)
def larger(call: _Emitter) -> Any:
    """`larger(left, right)` gives the larger integer in each lane."""
    return call.call("umax", call.values[0].type, call.values[0], call.operand(1, call.result))


@_instruction(lambda left, right: left)
def smaller(call: _Emitter) -> Any:
    """`smaller(left, right)` gives the smaller integer in each lane."""
    return call.call("umin", call.values[0].type, call.values[0], call.operand(1, call.result))


@_instruction(lambda lanes: lanes.element)
def total(call: _Emitter) -> Any:
    """`total(lanes)` gives the sum of integer lanes."""
    return call.call("vector.reduce.add", call.values[0].type.element, call.values[0])


@_instruction(lambda lanes: lanes)
def bit_counts(call: _Emitter) -> Any:
    """`bit_counts(lanes)` counts the set bits in each integer lane."""
    return call.call("ctpop", call.values[0].type, call.values[0])


@_instruction(lambda lanes: lanes.element)
def lowest(call: _Emitter) -> Any:
    """`lowest(lanes)` gives the minimum of float lanes."""
    return call.call("vector.reduce.fmin", call.values[0].type.element, call.values[0])


@_instruction(lambda lanes: lanes.element)
def highest(call: _Emitter) -> Any:
    """`highest(lanes)` gives the maximum of integer lanes."""
    return call.call("vector.reduce.umax", call.values[0].type.element, call.values[0])


@_instruction(lambda mask: types.uint64)
def to_bits(call: _Emitter) -> Any:
    """`to_bits(mask)` packs a mask into a uint64, with lane 0 as the lowest bit."""
    return call.builder.bitcast(call.values[0], ir.IntType(LANES))


@_instruction(lambda bits: _MASK)
def to_mask(call: _Emitter) -> Any:
    """`to_mask(bits)` unpacks a uint64 into a mask."""
    return call.builder.bitcast(call.values[0], call.context.get_value_type(_MASK))


@_instruction(lambda bits: types.int64)
def first_bit(call: _Emitter) -> Any:
    """`first_bit(bits)` gives the place of the lowest set bit of a uint64, or 64 if it is zero."""
    return call.builder.cttz(call.values[0], ir.IntType(1)(0))


@_instruction(lambda bits: types.int64)
def bit_count(call: _Emitter) -> Any:
    """`bit_count(bits)` counts the set bits of a uint64."""
    return call.builder.ctpop(call.values[0])


def _define_operator(function: Callable[..., Any], spelling: str) -> None:
    """Define an operator on lanes. `spelling` is an LLVM instruction or a comparison's sign."""
    compares = spelling[0] in "<>=!"

    def result(left: Any, right: Any) -> _LanesType | None:
        if not isinstance(left, _LanesType):
            return None
        return _MASK if compares else left

    def emit(*arguments: Any) -> Any:
        call = _Emitter(*arguments)
        lanes = call.types[0]
        left, right = call.values[0], call.operand(1, lanes)
        if compares:
            compare = call.builder.fcmp_ordered if _is_float(lanes) else call.builder.icmp_unsigned
            return compare(spelling, left, right)
        return getattr(call.builder, "f" * _is_float(lanes) + spelling)(left, right)

    _numba.type_callable(function)(lambda _: result)
    _numba.lower_builtin(function, _LanesType, types.Any)(emit)


for _spelling, _functions in {
    "add": (operator.add, operator.iadd),
    "sub": (operator.sub, operator.isub),
    "mul": (operator.mul, operator.imul),
    "shl": (operator.lshift,),
    "and_": (operator.and_, operator.iand),
    "or_": (operator.or_, operator.ior),
    "xor": (operator.xor,),
    "==": (operator.eq,),
    "!=": (operator.ne,),
    "<": (operator.lt,),
    ">": (operator.gt,),
    ">=": (operator.ge,),
}.items():
    for _function in _functions:
        _define_operator(_function, _spelling)
