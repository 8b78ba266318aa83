"""A space of text that `AsyncVectorEnv` can read from shared memory.

That class reads its shared memory once, before any observation is written, and expects a view that
stays up to date. A plain `Text` space gives it strings instead, which stay blank.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from gymnasium import spaces
from gymnasium.vector.utils import read_from_shared_memory


class PromptSpace(spaces.Text):
    """A `Text` space whose shared memory is read through a view."""


class _SharedPrompts(Sequence[str]):
    """The prompts that are in shared memory now. A copy, which is what agents get, is a tuple."""

    def __init__(self, read: Callable[[], tuple[str, ...]], count: int) -> None:
        self._read = read
        self._count = count

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return self._read()[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self._read())

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return self._read()


@read_from_shared_memory.register(PromptSpace)
def _view_shared_prompts(space: PromptSpace, shared_memory: Any, n: int = 1) -> Any:
    read_text: Any = read_from_shared_memory.dispatch(spaces.Text)
    return _SharedPrompts(partial(read_text, space, shared_memory, n), n)
