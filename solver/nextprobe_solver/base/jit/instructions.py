"""Teaches Numba the lanes, their operators, and the instructions that have been declared."""

import inspect
import operator
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from nextprobe_solver.base.codes import LANES
from nextprobe_solver.base.jit.declarations import INSTRUCTIONS, Instruction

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


class Emitter:
    """An emitter writes the LLVM instructions of one call."""

    lanes = _LanesType
    integer = ir.IntType

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context = context
        self.builder = builder
        self.types = signature.args
        self.values = values
        self.result = signature.return_type

    def operand(self, index: int, lanes: _LanesType) -> Any:
        """Convert an argument to lanes of the given type."""
        value = self.values[index]
        source = self.types[index]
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


_TYPES = SimpleNamespace(
    lanes=_LanesType, mask=_MASK, none=types.none, int64=types.int64, uint64=types.uint64
)


def define_instructions() -> None:
    """Define those that have been declared since the last call."""
    while INSTRUCTIONS:
        _define(INSTRUCTIONS.pop())


def _define(instruction: Instruction) -> None:
    emit, result, like = instruction
    typer: Any = partial(result, _TYPES)
    typer.pysig = inspect.signature(like or typer)
    _numba.type_callable(emit)(lambda _: typer)
    _numba.lower_builtin(emit, _types.VarArg(types.Any))(lambda *call: emit(Emitter(*call)))


def _define_operator(function: Callable[..., Any], spelling: str) -> None:
    """Define an operator on lanes. `spelling` is an LLVM instruction or a comparison's sign."""
    compares = spelling[0] in "<>=!"

    def result(left: Any, right: Any) -> _LanesType | None:
        if not isinstance(left, _LanesType):
            return None
        return _MASK if compares else left

    def emit(*arguments: Any) -> Any:
        call = Emitter(*arguments)
        lanes = call.types[0]
        left = call.values[0]
        right = call.operand(1, lanes)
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
    "lshr": (operator.rshift,),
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
