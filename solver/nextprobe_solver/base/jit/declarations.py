"""What a kernel or an instruction declares of itself. Importing this does not load Numba."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple


class Kind(Enum):
    ENTRY = auto()
    CALLED = auto()
    INLINE = auto()
    VIEW = auto()
    DEFERRED = auto()


class Instruction(NamedTuple):
    """An instruction is a function that kernels can call, and that writes its own LLVM code."""

    emit: Callable[[Any], Any]
    result: Callable[..., Any]
    """Given the types that exist and those of the arguments, this gives that of the result."""
    like: Callable[..., Any] | None = None
    """It has the parameters of this function, or else those that `result` has after the first."""


INSTRUCTIONS: list[Instruction] = []
"""These have been declared, and Numba has yet to learn them."""
