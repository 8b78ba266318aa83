"""Compiles a deferred kernel when a running kernel first reaches it."""

import pickle
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

import llvmlite.binding
from llvmlite import ir
from numba.core import cgutils

from nextprobe_solver.base.jit import linking
from nextprobe_solver.base.jit.instructions import Emitter

_llvm: Any = cgutils

_RESOLVER = "nextprobe.address_for"
"""Machine code knows the Python function `_address_for` by this symbol."""


@cache
def define_resolver() -> None:
    """Define the resolver's symbol, which must be done before any machine code is loaded."""
    llvmlite.binding.add_symbol(_RESOLVER, id(_address_for))


def call_deferred(call: Emitter, function: Callable[..., Any]) -> Any:
    """Emit a call through a pointer, which the first call has `_address_for` fill in.

    Whatever that raises, a KeyboardInterrupt included, reaches the Python caller of the entry.
    """
    context = call.context
    builder = call.builder
    request = pickle.dumps((function.__module__, function.__name__, call.result, call.types))
    context.active_code_library.deferred.add(request)
    slot = _llvm.add_global_variable(builder.module, _llvm.voidptr_t, "deferred")
    slot.linkage = "internal"
    slot.initializer = _llvm.voidptr_t(None)
    with _llvm.if_unlikely(builder, _llvm.is_null(builder, builder.load(slot))):
        address = builder.call(_asking_for(request, context, builder.module), [])
        with _llvm.if_unlikely(builder, _llvm.is_null(builder, address)):
            context.call_conv.return_exc(builder)
        builder.store(address, slot)
    kind = context.call_conv.get_function_type(call.result, call.types).as_pointer()
    status, result = context.call_conv.call_function(
        builder, builder.bitcast(builder.load(slot), kind), call.result, call.types, call.values
    )
    with _llvm.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
    return result


def compile_deferred() -> None:
    """Compile every deferred kernel that the loaded ones could reach."""
    done: set[bytes] = set()
    while todo := {each for unit in [*linking.LOADED.values()] for each in unit.deferred} - done:
        for request in sorted(todo):
            _address_for(request)
        done |= todo


def _asking_for(request: bytes, context: Any, module: Any) -> Any:
    """Emit a function that gives `_address_for(request)`, or null with Python's exception set.

    It uses Python's C interface, since a ctypes callback would swallow the exception.
    """
    pointer = _llvm.voidptr_t
    function = ir.Function(module, ir.FunctionType(pointer, []), module.get_unique_name("ask"))
    function.linkage = "internal"
    function.attributes.add("noinline")
    function.attributes.add("cold")
    builder = ir.IRBuilder(function.append_basic_block())
    python = context.get_python_api(builder)
    resolver = module.globals.get(_RESOLVER) or ir.GlobalVariable(module, ir.IntType(8), _RESOLVER)
    address = _llvm.alloca_once_value(builder, pointer(None))
    lock = python.gil_ensure()
    text = builder.bitcast(context.insert_const_bytes(module, request), pointer)
    argument = python.bytes_from_string_and_size(text, _llvm.intp_t(len(request)))
    number = python.call_function_objargs(resolver, [argument])
    python.decref(argument)
    with builder.if_then(_llvm.is_not_null(builder, number)):
        builder.store(python.long_as_voidptr(number), address)
        python.decref(number)
    python.gil_release(lock)
    builder.ret(builder.load(address))
    return function


def _address_for(request: bytes) -> int:
    """Compile or load the kernel that the request names, and give the address of its code."""
    module, name, result, arguments = pickle.loads(request)
    dispatcher = getattr(import_module(module), name).__wrapped__.dispatcher
    dispatcher.compile(result(*arguments))
    return linking.address_of(dispatcher.overloads[arguments].fndesc.mangled_name)
