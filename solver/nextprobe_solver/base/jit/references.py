"""Passes named tuples to kernels by reference.

Numba would pass each number of each array in a tuple as an argument of its own. For a search those
are about 250 at every call, and most of the code to be compiled would only move them about.
"""

from functools import cache
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.typing import templates

_numba: Any = extending
_llvm: Any = cgutils
_types: Any = types
_templates: Any = templates


class Reference(_types.Type):  # type: ignore[misc]
    """A reference points to a copy of a tuple's fields, with those of inner tuples in place."""

    def __init__(self, name: str, fields: dict[str, Any]) -> None:
        self.fields = fields
        super().__init__(f"{name}({', '.join(f'{k}: {v}' for k, v in fields.items())})")


@cache
def pass_by_reference(annotation: Any) -> None:
    """From now on, pass by reference a named tuple of this class, and those in its fields."""
    if not hasattr(annotation, "_fields"):
        return
    for inner in annotation.__annotations__.values():
        pass_by_reference(inner)

    def type_of(value: Any, context: Any) -> Reference:
        fields = {name: _numba.typeof_impl(each, context) for name, each in value._asdict().items()}
        return Reference(annotation.__name__, fields)

    _numba.typeof_impl.register(annotation)(type_of)


@_numba.register_model(Reference)
class _ReferenceModel(_numba.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, models: Any, reference: Reference) -> None:
        self.layout = ir.LiteralStructType(
            models[each].layout if isinstance(each, Reference) else models[each].get_value_type()
            for each in reference.fields.values()
        )
        super().__init__(models, reference, self.layout.as_pointer())


@_numba.infer_getattr
class _Fields(_templates.AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:
        return reference.fields.get(name)


def _read_field(context: Any, builder: Any, reference: Reference, pointer: Any, name: str) -> Any:
    address = _llvm.gep_inbounds(builder, pointer, 0, list(reference.fields).index(name))
    if isinstance(reference.fields[name], Reference):
        return address
    # LLVM is told in two ways that no kernel writes here, since some passes drop the first.
    value = builder.load(address)
    node = builder.module.add_metadata
    number = ir.IntType(64)
    field = node(["field", node(["references"]), number(0)])
    value.set_metadata("invariant.load", node([]))
    value.set_metadata("tbaa", node([field, field, number(0), number(1)]))
    return value


def _unbox(reference: Reference, boxed: Any, call: Any) -> Any:
    """Copy a tuple to the stack of the wrapper through which Python calls an entry."""
    pointer = _llvm.alloca_once(call.builder, call.context.data_model_manager[reference].layout)
    return _numba.NativeValue(pointer, is_error=_copy(reference, boxed, call, pointer))


def _copy(reference: Reference, boxed: Any, call: Any, pointer: Any) -> Any:
    is_error = _llvm.false_bit
    for index, field in enumerate(reference.fields.values()):
        item = call.pyapi.tuple_getitem(boxed, index)
        address = _llvm.gep_inbounds(call.builder, pointer, 0, index)
        if isinstance(field, Reference):
            failed = _copy(field, item, call, address)
        elif isinstance(field, _types.Array):
            target = call.builder.bitcast(address, call.pyapi.voidptr)
            failed = _llvm.is_not_null(call.builder, call.pyapi.numba_array_adaptor(item, target))
        else:
            native = call.unbox(field, item)
            call.builder.store(native.value, address)
            failed = native.is_error
        is_error = call.builder.or_(is_error, failed)
    return is_error


_numba.lower_getattr_generic(Reference)(_read_field)
_numba.unbox(Reference)(_unbox)
