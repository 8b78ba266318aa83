"""Options that an environment variable can set too."""

import os
from argparse import ArgumentTypeError, _ActionsContainer
from collections.abc import Callable
from typing import Any

from nextprobe_solver import InputError
from nextprobe_solver.game.errors import show

_TRUTHS = {"1": True, "true": True, "yes": True, "on": True}
_TRUTHS |= {"0": False, "false": False, "no": False, "off": False}


def add_setting(
    parser: _ActionsContainer, flag: str, read: Callable[[str], Any], **options: Any
) -> None:
    """`--max-rows` falls back on NEXTPROBE_MAX_ROWS, and then on its `default`."""
    options["default"] = _value_of(flag, read, options.get("default"))
    parser.add_argument(flag, type=read, **options)


def add_switch(parser: _ActionsContainer, flag: str, purpose: str) -> None:
    default = _value_of(flag, _truth, False)
    parser.add_argument(flag, action="store_true", default=default, help=purpose)


def _value_of(flag: str, read: Callable[[str], Any], default: object) -> object:
    variable = "NEXTPROBE_" + flag.removeprefix("--").replace("-", "_").upper()
    text = os.environ.get(variable, "").strip()
    try:
        return read(text) if text else default
    except ArgumentTypeError as error:
        raise InputError(str(error), variable) from None


def _truth(text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise ArgumentTypeError(f"{show(text)} is neither true nor false")
    return _TRUTHS[text.lower()]
