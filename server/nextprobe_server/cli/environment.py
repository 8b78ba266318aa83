"""Options that an environment variable can set too."""

import os
from argparse import ArgumentTypeError, _ActionsContainer
from collections.abc import Callable
from typing import Any

from nextprobe_solver import InputError
from nextprobe_solver.game.errors import show

TOKEN_VARIABLE = "NEXTPROBE_TOKEN"

_TRUTHS = {"1": True, "true": True, "yes": True, "on": True}
_TRUTHS |= {"0": False, "false": False, "no": False, "off": False}


def add_setting(
    parser: _ActionsContainer, flag: str, read: Callable[[str], Any], **options: Any
) -> None:
    """`--max-rows` falls back on NEXTPROBE_MAX_ROWS, and then on its `default`.

    argparse reads a default that is text only if the flag is absent.
    """
    variable, preset = _variable_of(flag)

    def read_either(text: str) -> Any:
        try:
            return read(text)
        except ArgumentTypeError as error:
            if text == preset:
                raise ArgumentTypeError(f"{variable}: {error}") from None
            raise

    default = options.pop("default", None)
    parser.add_argument(flag, type=read_either, default=preset or default, **options)


def add_switch(parser: _ActionsContainer, flag: str, purpose: str) -> None:
    variable, preset = _variable_of(flag)
    if preset and preset.lower() not in _TRUTHS:
        raise InputError(f"{show(preset)} is neither true nor false", variable)
    default = _TRUTHS.get(preset.lower(), False)
    parser.add_argument(flag, action="store_true", default=default, help=purpose)


def _variable_of(flag: str) -> tuple[str, str]:
    """Its name and its value."""
    name = "NEXTPROBE_" + flag.removeprefix("--").replace("-", "_").upper()
    return name, os.environ.get(name, "").strip()


def given_token() -> str:
    """It is never a flag's value, as every user of a machine can read those."""
    return os.environ.get(TOKEN_VARIABLE, "").strip()
