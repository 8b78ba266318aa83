"""These decorators turn a function into a kernel, which Numba compiles to machine code.

Kernels run without the GIL and without Numba's reference counting, which would otherwise cost an
atomic operation per array per call. So they cannot allocate: callers bring all the memory. A named
tuple that an entry's annotations name is passed by reference, and kernels can only read its fields.

Numba is loaded only when a kernel is first called. `base/jit/` does the compiling.
"""

import threading
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, TypeVar, cast

from nextprobe_solver.base import kernel_cache
from nextprobe_solver.base.jit.declarations import INSTRUCTIONS, Instruction, Kind
from nextprobe_solver.base.jit.interrupts import holding_interrupts

Record = Any
"""A record is an element of a structured array, passed by reference with fields as attributes."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
_activating = threading.RLock()


def entry(function: _Function) -> _Function:
    """Declare a kernel that Python calls. It is cached on disk, with everything that it calls."""
    return cast(_Function, Kernel(function, Kind.ENTRY))


def kernel(function: _Function) -> _Function:
    """Declare a kernel that only other kernels call. They all share one copy of its code."""
    return cast(_Function, Kernel(function, Kind.CALLED))


def inline(function: _Function) -> _Function:
    """Declare a kernel that is inlined, because it is too small to be worth a call."""
    return cast(_Function, Kernel(function, Kind.INLINE))


def view(function: _Function) -> _Function:
    """Declare a kernel that returns a view of an array, which Numba allows only when inlined."""
    return cast(_Function, Kernel(function, Kind.VIEW))


def deferred(function: _Function) -> _Function:
    """Declare a kernel that few games need. It is compiled only when a running kernel reaches it.

    Its callers are compiled without it, so it must be annotated as returning `int` or `None`.
    """
    later = Kernel(function, Kind.DEFERRED)

    def call(emitter: Any) -> Any:
        from nextprobe_solver.base.jit.deferring import call_deferred

        return call_deferred(emitter, function)

    def result(types: Any, *_: Any) -> Any:
        return {int: types.int64, None: types.none}[function.__annotations__["return"]]

    INSTRUCTIONS.append(Instruction(update_wrapper(call, later, updated=()), result, function))
    return cast(_Function, call)


class Kernel:
    """A kernel stands for its Numba dispatcher, which is made when it is first needed."""

    def __init__(self, function: Callable[..., Any], kind: Kind) -> None:
        update_wrapper(self, function)
        self.py_func = function
        self.kind = kind
        self.targetoptions = {"inline": "always" if kind is Kind.VIEW else "never"}
        self._dispatcher: Any = None

    def __call__(self, *arguments: Any) -> Any:
        return (self._dispatcher or self.dispatcher)(*arguments)

    @property
    def dispatcher(self) -> Any:
        with _activating, holding_interrupts():
            from nextprobe_solver.base.jit.pipeline import dispatcher_for

            self._dispatcher = self._dispatcher or dispatcher_for(self.py_func, self.kind)
        return self._dispatcher

    @property
    def _numba_type_(self) -> Any:
        """Numba asks for this when it meets the kernel in another."""
        return self.dispatcher._numba_type_


def complete_cache() -> None:
    """Compile every deferred kernel that those used so far could reach, and call that all."""
    from nextprobe_solver.base.jit.deferring import compile_deferred

    compile_deferred()
    kernel_cache.mark_complete(_target())


def cache_is_complete() -> bool:
    return kernel_cache.is_complete(_target())


def _target() -> str:
    with holding_interrupts():
        from nextprobe_solver.base.jit.pipeline import target

        return target()
