"""These decorators let one signature serve a request builder and the methods of both clients."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, get_args

_Arguments = ParamSpec("_Arguments")
_Client = TypeVar("_Client")
_Request = TypeVar("_Request")
_Result = TypeVar("_Result")


def expand_options(build: Callable[_Arguments, _Request]) -> Callable[_Arguments, _Request]:
    """Make a function's `**options: Unpack[SomeTypedDict]` act as ordinary keyword parameters.

    Type checkers already read it so. This makes `inspect.signature` and `help` list each key, with
    None as its default, and makes an unknown keyword raise `TypeError`.
    """
    declared = inspect.signature(build)
    *own, options = declared.parameters.values()
    shared = [
        inspect.Parameter(name, options.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in get_args(options.annotation)[0].__annotations__.items()
    ]
    positional = [each for each in own if each.kind is not each.KEYWORD_ONLY]
    signature = declared.replace(parameters=[*positional, *shared, *own[len(positional) :]])

    @wraps(build)
    def checked(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Request:
        if unknown := kwargs.keys() - signature.parameters.keys():
            problem = f"got an unexpected keyword argument {min(unknown)!r}"
            raise TypeError(f"{build.__name__}() {problem}")
        return build(*args, **kwargs)

    checked.__signature__ = signature  # type: ignore[attr-defined]
    return checked


def takes(
    build: Callable[_Arguments, _Request],
) -> Callable[
    [Callable[[_Client, _Request], _Result]], Callable[Concatenate[_Client, _Arguments], _Result]
]:
    """Give a method that sends a request the parameters and docstring of the request's builder."""

    def decorate(send: Callable[[_Client, _Request], Any]) -> Any:
        def call(self: _Client, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Any:
            return send(self, build(*args, **kwargs))

        async def awaited(self: _Client, /, *args: Any, **kwargs: Any) -> Any:
            return await call(self, *args, **kwargs)

        own = inspect.signature(send)
        taken = inspect.signature(build).parameters.values()
        method: Any = wraps(send)(awaited if inspect.iscoroutinefunction(send) else call)
        method.__doc__ = build.__doc__
        method.__signature__ = own.replace(parameters=[own.parameters["self"], *taken])
        return method

    return decorate
