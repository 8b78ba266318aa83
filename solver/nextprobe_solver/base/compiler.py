"""These decorators turn a function into a kernel, which Numba compiles to machine code.

Kernels run without the GIL and without Numba's reference counting, which would otherwise cost an
atomic operation per array per call. So they cannot allocate: callers bring all the memory. A named
tuple that an entry's annotations name is passed by reference, and kernels can only read its fields.

Numba is loaded only when a kernel is first called. `base/jit/` does the compiling.
"""

import threading
from collections.abc import Callable
from enum import Enum, auto
from functools import update_wrapper
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple, TypeVar, cast

from nextprobe_solver.base import kernel_cache

Record = Any
"""A record is an element of a structured array, passed by reference with fields as attributes."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
_activating = threading.RLock()


class Kind(Enum):
    ENTRY = auto()
    CALLED = auto()
    INLINE = auto()
    VIEW = auto()
    DEFERRED = auto()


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
        return _pipeline().call_deferred(emitter, later)

    def result(types: Any, *_: Any) -> Any:
        return {int: types.int64, None: types.none}[function.__annotations__["return"]]

    INSTRUCTIONS.append(Instruction(update_wrapper(call, later, updated=()), result, function))
    return cast(_Function, call)


class Instruction(NamedTuple):
    """An instruction is a function that kernels can call, and that writes its own LLVM code."""

    emit: Callable[[Any], Any]
    result: Callable[..., Any]
    """Given the types that exist and those of the arguments, this gives that of the result."""
    like: Callable[..., Any] | None = None
    """It has the parameters of this function, or else those that `result` has after the first."""


INSTRUCTIONS: list[Instruction] = []


class Kernel:
    """A kernel stands for its Numba dispatcher, which is made when it is first needed."""

    def __init__(self, function: Callable[..., Any], kind: Kind) -> None:
        update_wrapper(self, function)
        self.py_func, self.kind = function, kind
        self.targetoptions = {"inline": "always" if kind is Kind.VIEW else "never"}
        self._dispatcher: Any = None

    def __call__(self, *arguments: Any) -> Any:
        return (self._dispatcher or self.dispatcher)(*arguments)

    @property
    def dispatcher(self) -> Any:
        with _activating:
            self._dispatcher = self._dispatcher or _pipeline().dispatcher_for(self)
        return self._dispatcher

    @property
    def _numba_type_(self) -> Any:
        """Numba asks for this when it meets the kernel in another."""
        return self.dispatcher._numba_type_


def complete_cache() -> None:
    """Compile every deferred kernel that those used so far could reach, and call that all."""
    _pipeline().compile_deferred()
    kernel_cache.mark_complete(_pipeline().target())


def cache_is_complete() -> bool:
    return kernel_cache.is_complete(_pipeline().target())


def _pipeline() -> ModuleType:
    return import_module("nextprobe_solver.base.jit.pipeline")
