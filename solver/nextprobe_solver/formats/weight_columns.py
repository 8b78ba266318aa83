"""Reads a column of weights as a spreadsheet writes it, with a decimal point or a decimal comma."""

import math
import re

from nextprobe_solver.base.errors import InputError, show


def _number_pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}\s'][0-9]{{3}})+"
    return re.compile(rf"\+?({whole})(?:[{decimal}]([0-9]*))?([eE][-+]?[0-9]+)?")


_WITH_POINT = _number_pattern(".", ",")
_WITH_COMMA = _number_pattern(",", ".")


def read_weights(cells: list[tuple[int, str]], point_may_group: bool) -> list[float]:
    """The weights of (line, text) cells, all read with one decimal mark.

    `1,234` is refused unless another cell shows which mark that is. So is `1.234`, where the file
    looks as if it came from a country that groups thousands with points.
    """
    by_point = [_parse(_WITH_POINT, text) for _, text in cells]
    if all(by_point) and not point_may_group and not any("," in text for _, text in cells):
        return by_point
    by_comma = [_parse(_WITH_COMMA, text) for _, text in cells]
    for (line, text), one, other in zip(cells, by_point, by_comma, strict=True):
        if not one and not other:
            raise InputError(
                f"line {line}: {show(text)} is not a weight, which is a finite, positive number "
                "such as 2.5; a header, if there is one, is word,weight"
            )
    if not all(by_point) and not all(by_comma):
        comma_line, point_line = cells[by_point.index(0)][0], cells[by_comma.index(0)][0]
        raise InputError(
            f"line {point_line} has a decimal point and line {comma_line} a decimal comma; "
            "keep to one"
        )
    if not all(by_point):
        return by_comma
    if all(by_comma):
        for (line, text), one, other in zip(cells, by_point, by_comma, strict=True):
            if one != other:
                raise InputError(
                    f"line {line}: the weight {show(text)} can mean {one:g} or {other:g}; "
                    "leave out the thousands separator, or write a fourth decimal"
                )
    return by_point


def _parse(pattern: re.Pattern[str], text: str) -> float:
    """The weight, or 0 where the text is none."""
    if not (match := pattern.fullmatch(text)):
        return 0
    whole, fraction, exponent = match.groups("")
    weight = float(f"0{''.join(filter(str.isdigit, whole))}.{fraction}{exponent}")
    return weight if math.isfinite(weight) else 0
