"""Takes a kernel through Numba, or finds it in the cache, and compiles deferred ones on demand."""

import copy
import ctypes
import hashlib
import logging
import pickle
import sys
from functools import cache
from importlib import import_module
from typing import Any

import llvmlite
import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, compiler, compiler_machinery, funcdesc, lowering, typed_passes

from nextprobe_solver.base import kernel_cache
from nextprobe_solver.base.compiler import Kernel, Kind
from nextprobe_solver.base.errors import PreconditionError
from nextprobe_solver.base.jit import linking
from nextprobe_solver.base.jit.instructions import Emitter, define_instructions
from nextprobe_solver.base.jit.linking import CONTEXT, Library
from nextprobe_solver.base.jit.references import Reference, pass_by_reference

log = logging.getLogger(__name__)

_numba: Any = numba
_llvm: Any = cgutils
_compiler: Any = compiler
_RESOLVE = "nextprobe.resolve"

_NEEDLESS_PASSES = {"InlineClosureLikes", "NopythonRewrites", "InlineOverloads"}
"""These serve closures and expressions of whole arrays, which kernels do not have."""


def dispatcher_for(kernel: Kernel) -> Any:
    if _numba.config.DISABLE_JIT:
        raise PreconditionError("the solver cannot run uncompiled; unset NUMBA_DISABLE_JIT")
    define_instructions()
    for annotation in kernel.py_func.__annotations__.values():
        pass_by_reference(annotation)
    dispatcher = _numba.njit(
        _nrt=False,
        nogil=kernel.kind is Kind.ENTRY,
        no_cpython_wrapper=kernel.kind is not Kind.ENTRY,
        no_cfunc_wrapper=True,
        forceinline=kernel.kind is Kind.INLINE,
        error_model="numpy",
        pipeline_class=_Compiler,
    )(kernel.py_func)
    if kernel.kind in (Kind.ENTRY, Kind.DEFERRED):
        dispatcher._cache = _Cache(kernel.py_func)
    # Numba would compile a kernel again for each constant that is passed to it.
    template_for, plain = dispatcher.get_call_template, _numba.types.unliteral
    dispatcher.get_call_template = lambda args, named: template_for(tuple(map(plain, args)), named)
    return dispatcher


class _Compiler(_compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        state, function = self.state, self.state.func_id
        state.library = Library(function.func_qualname, state.flags.forceinline)
        state.typingctx, state.targetctx = (
            _remembering(state.typingctx),
            state.targetctx.subtarget(),
        )
        own_name = f"{function.modname}.{function.func_qualname}"

        def mangle(name: str, arguments: Any, **tags: Any) -> Any:
            """Name a kernel alike in every process, so that cached units can call each other."""
            if name.endswith(own_name):
                name, arguments, tags = f"{name}.{_digest(*arguments)}", (), {}
            return funcdesc.default_mangler(name, arguments, **tags)  # type: ignore[no-untyped-call]

        state.targetctx.mangler = mangle
        pipeline = _compiler.DefaultPassBuilder.define_nopython_pipeline(state)
        pipeline.passes = [
            (_Lowering if each is typed_passes.NativeLowering else each, description)
            for each, description in pipeline.passes
            if each.__name__ not in _NEEDLESS_PASSES
        ]
        pipeline.finalize()
        return [pipeline]


@cache
def _remembering(typing: Any) -> Any:
    """Copy Numba's typing context so that it works out each operator's type only once.

    Numba would try all its templates at every use, and again in every round of inference.
    """
    copied, types, known = copy.copy(typing), _numba.types, dict[Any, Any]()
    resolve = copied.resolve_function_type

    def remembered(function: Any, arguments: Any, named: Any) -> Any:
        is_plain = not named and all(isinstance(each, types.Type) for each in arguments)
        if not is_plain or isinstance(function, types.Dispatcher | types.RecursiveCall):
            return resolve(function, arguments, named)
        if (key := (function, *arguments)) not in known:
            known[key] = resolve(function, arguments, named)
        return known[key]

    copied.resolve_function_type = remembered
    return copied


class _Lower(lowering.Lower):
    def pre_lower(self) -> None:
        """Let LLVM read a reference's fields early, as it must to move a read out of a loop."""
        super().pre_lower()  # type: ignore[no-untyped-call]
        for value, kind in zip(self.fnargs, self.fndesc.argtypes, strict=True):
            if isinstance(kind, Reference):
                layout = self.context.data_model_manager[kind].layout
                value.attributes.align = 8
                value.attributes.dereferenceable = self.context.get_abi_sizeof(layout)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)  # type: ignore
class _Lowering(typed_passes.NativeLowering):
    _name = "nextprobe_lowering"
    lowering_class = _Lower


class _Cache:
    """This stands in for Numba's cache, which raises if a file is damaged or cannot be written."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def load_overload(self, arguments: Any, context: Any) -> Any:
        data = kernel_cache.read(self._name(arguments))
        if data is None:
            kernel_cache.announce_compiling()
            return None
        units, description, environment, signature = pickle.loads(data)
        library = Library(description.qualname, units=units)
        return _compiler.compile_result(
            target_context=context,
            entry_point=context.get_executable(library, description, environment),
            library=library,
            fndesc=description,
            environment=environment,
            signature=signature,
            objectmode=False,
        )

    def save_overload(self, arguments: Any, result: Any) -> None:
        result.fndesc.typemap = result.fndesc.calltypes = None
        contents = result.library.units, result.fndesc, result.environment, result.signature
        kernel_cache.write(self._name(arguments), pickle.dumps(contents))

    def _name(self, signature: Any) -> str:
        function, arguments = self._function, getattr(signature, "args", signature)
        return f"{function.__name__}-{_digest(function.__module__, *arguments)}-{target()}"


@cache
def target() -> str:
    """Name everything besides the source that the machine code depends on."""
    config, processor = _numba.config, CONTEXT.codegen().magic_tuple()
    versions = sys.version, np.__version__, numba.__version__, llvmlite.__version__
    settings = config.BOUNDSCHECK, config.OPT, config.LOOP_VECTORIZE, config.SLP_VECTORIZE
    return _digest(processor, versions, settings)


def _digest(*values: object) -> str:
    return hashlib.sha256(" ".join(map(str, values)).encode()).hexdigest()[:16]


def call_deferred(call: Emitter, kernel: Kernel) -> Any:
    """Emit a call through a pointer, which the first call has `_resolve` fill in."""
    context, builder, function = call.context, call.builder, kernel.py_func
    request = pickle.dumps((function.__module__, function.__name__, call.result, call.types))
    context.active_code_library.deferred.add(request)
    pointer, size = _llvm.voidptr_t, _llvm.intp_t
    slot = _llvm.add_global_variable(builder.module, pointer, "deferred")
    slot.linkage, slot.initializer = "internal", pointer(None)
    with _llvm.if_unlikely(builder, _llvm.is_null(builder, builder.load(slot))):
        resolve = _llvm.get_or_insert_function(
            builder.module, ir.FunctionType(pointer, [pointer, size]), _RESOLVE
        )
        text = builder.bitcast(context.insert_const_bytes(builder.module, request), pointer)
        address = builder.call(resolve, [text, size(len(request))])
        with _llvm.if_unlikely(builder, _llvm.is_null(builder, address)):
            problem = f"the compiling of {function.__name__} failed or was interrupted"
            context.call_conv.return_user_exc(builder, RuntimeError, (problem,))
        builder.store(address, slot)
    kind = context.call_conv.get_function_type(call.result, call.types).as_pointer()
    status, result = context.call_conv.call_function(
        builder, builder.bitcast(builder.load(slot), kind), call.result, call.types, call.values
    )
    with _llvm.if_unlikely(builder, status.is_error):
        context.call_conv.return_status_propagate(builder, status)
    return result


def compile_deferred() -> None:
    done: set[bytes] = set()
    while todo := {each for unit in [*linking.LOADED.values()] for each in unit.deferred} - done:
        for request in sorted(todo):
            _address_for(request)
        done |= todo


def _address_for(request: bytes) -> int:
    module, name, result, arguments = pickle.loads(request)
    dispatcher = getattr(import_module(module), name).__wrapped__.dispatcher
    dispatcher.compile(result(*arguments))
    return linking.address_of(dispatcher.overloads[arguments].fndesc.mangled_name)


def _resolve(request: int, size: int) -> int:
    """A running kernel calls this. An exception cannot pass through it, so it raises its own."""
    try:
        return _address_for(ctypes.string_at(request, size))
    except BaseException:
        log.exception("A kernel could not be compiled")
        return 0


_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_ssize_t)(_resolve)
llvmlite.binding.add_symbol(_RESOLVE, ctypes.cast(_CALLBACK, ctypes.c_void_p).value)
