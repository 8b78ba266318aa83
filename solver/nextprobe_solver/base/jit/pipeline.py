"""Takes a kernel through Numba, or finds it in the cache."""

import copy
import hashlib
import pickle
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import compiler, compiler_machinery, funcdesc, lowering, typed_passes

from nextprobe_solver.base import kernel_cache
from nextprobe_solver.base.errors import PreconditionError
from nextprobe_solver.base.jit import deferring
from nextprobe_solver.base.jit.declarations import Kind
from nextprobe_solver.base.jit.instructions import define_instructions
from nextprobe_solver.base.jit.interrupts import check_interrupt, holding_interrupts
from nextprobe_solver.base.jit.linking import CONTEXT, Library
from nextprobe_solver.base.jit.references import Reference, pass_by_reference

_numba: Any = numba
_compiler: Any = compiler

_NEEDLESS_PASSES = {"InlineClosureLikes", "NopythonRewrites", "InlineOverloads"}
"""These serve closures and expressions of whole arrays, which kernels do not have."""


def dispatcher_for(function: Callable[..., Any], kind: Kind) -> Any:
    """Make the Numba dispatcher that compiles a kernel, or loads it, when it is called."""
    if _numba.config.DISABLE_JIT:
        raise PreconditionError("the solver cannot run uncompiled; unset NUMBA_DISABLE_JIT")
    define_instructions()
    deferring.define_resolver()
    for annotation in function.__annotations__.values():
        pass_by_reference(annotation)
    dispatcher = _numba.njit(
        _nrt=False,
        nogil=kind is Kind.ENTRY,
        no_cpython_wrapper=kind is not Kind.ENTRY,
        no_cfunc_wrapper=True,
        forceinline=kind is Kind.INLINE,
        error_model="numpy",
        pipeline_class=_Compiler,
    )(function)
    if kind in (Kind.ENTRY, Kind.DEFERRED):
        dispatcher._cache = _Cache(function)
    dispatcher.compile = holding_interrupts()(dispatcher.compile)
    # Numba would compile a kernel again for each constant that is passed to it.
    template_for = dispatcher.get_call_template
    plain = _numba.types.unliteral
    dispatcher.get_call_template = lambda args, named: template_for(tuple(map(plain, args)), named)
    return dispatcher


class _Compiler(_compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        state = self.state
        function = self.state.func_id
        state.library = Library(function.func_qualname, state.flags.forceinline)
        state.typingctx = _remembering(state.typingctx)
        state.targetctx = state.targetctx.subtarget()
        own_name = f"{function.modname}.{function.func_qualname}"

        def mangle(name: str, arguments: Any, **tags: Any) -> Any:
            """Name a kernel alike in every process, so that cached units can call each other."""
            if name.endswith(own_name):
                name = f"{name}.{_digest(*arguments)}"
                arguments = ()
                tags = {}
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
    copied = copy.copy(typing)
    types = _numba.types
    known = dict[Any, Any]()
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
        check_interrupt()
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
        function = self._function
        arguments = getattr(signature, "args", signature)
        return f"{function.__name__}-{_digest(function.__module__, *arguments)}-{target()}"


@cache
def target() -> str:
    """Name everything besides the source that the machine code depends on."""
    config = _numba.config
    processor = CONTEXT.codegen().magic_tuple()
    versions = sys.version, np.__version__, numba.__version__, llvmlite.__version__
    settings = config.BOUNDSCHECK, config.OPT, config.LOOP_VECTORIZE, config.SLP_VECTORIZE
    return _digest(processor, versions, settings)


def _digest(*values: object) -> str:
    return hashlib.sha256(" ".join(map(str, values)).encode()).hexdigest()[:16]
