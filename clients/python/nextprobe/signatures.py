"""One signature for a method of both clients."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Client = TypeVar("_Client")
_Request = TypeVar("_Request")
_Result = TypeVar("_Result")


def takes(
    build: Callable[_Arguments, _Request],
) -> Callable[
    [Callable[[_Client, _Request], _Result]], Callable[Concatenate[_Client, _Arguments], _Result]
]:
    """Gives a method that sends a request the arguments and the docstring of what builds it."""

    def decorate(send: Callable[[_Client, _Request], Any]) -> Any:
        def call(self: _Client, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Any:
            return send(self, build(*args, **kwargs))

        async def awaited(self: _Client, /, *args: Any, **kwargs: Any) -> Any:
            return await call(self, *args, **kwargs)

        method: Any = wraps(send)(awaited if inspect.iscoroutinefunction(send) else call)
        method.__doc__, method.__signature__ = build.__doc__, _signature(build, send)
        return method

    return decorate


def _signature(build: Callable[..., object], send: Callable[..., object]) -> inspect.Signature:
    """For `help`, notebooks and mocks, which read no types."""
    own = inspect.signature(send)
    taken = inspect.signature(build).parameters.values()
    return own.replace(parameters=[own.parameters["self"], *taken])
