"""These decorators compile a function with Numba into a kernel, which is machine code.

Kernels run without the GIL and without Numba's reference counting, which would otherwise cost an
atomic operation per array per call. So they cannot allocate: callers bring all the memory.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from nextprobe_solver.base.machine import kernel_cache

Record = Any
"""A record is an element of a structured array, passed by reference with fields as attributes."""

_plain: Any = numba.types.unliteral
_Function = TypeVar("_Function", bound=Callable[..., Any])


def entry(function: _Function) -> _Function:
    """Compile a kernel that Python calls. It is cached on disk, with everything that it calls."""
    config: Any = numba.config
    default, config.CACHE_DIR = config.CACHE_DIR, str(kernel_cache())
    try:
        return _compile(function, cache=True, nogil=True)
    finally:
        config.CACHE_DIR = default


def kernel(function: _Function) -> _Function:
    """Compile a kernel that only other kernels call."""
    return _compile(function, no_cpython_wrapper=True)


def inline(function: _Function) -> _Function:
    """Compile a kernel that is inlined, because it is too small to be worth a call."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)


def view(function: _Function) -> _Function:
    """Compile a kernel that returns a view of an array, which Numba allows only when inlined."""
    return _compile(function, no_cpython_wrapper=True, inline="always")


def _compile(function: _Function, **options: Any) -> _Function:
    shared: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
    compiled: Any = numba.njit(**{"forceinline": False, **shared, **options})(function)
    # Numba would compile a kernel again for each constant that is passed to it.
    template_for = compiled.get_call_template
    compiled.get_call_template = lambda args, named: template_for(tuple(map(_plain, args)), named)
    return cast(_Function, compiled)
