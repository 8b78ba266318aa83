"""Reads a row of marks by the names that a game gives them, and finds names that are ambiguous."""

from collections import deque
from collections.abc import Sequence

from nextprobe_solver.feedback.rule import plain_text
from nextprobe_solver.feedback.value import UNKNOWN


def name_key(name: str) -> str:
    """Give the form in which a name is found in typed feedback."""
    return plain_text(name).casefold()


def read_names(text: str, keys: Sequence[str]) -> tuple[int, ...] | None:
    """Give the index of each key in the text, or None if it is not made of keys and `?`."""
    marks: list[int] = []
    for word in text.split():
        readings: dict[int, tuple[int, ...]] = {0: ()}
        for start in range(len(word)):
            for index, key in [*enumerate(keys), (UNKNOWN, "?")] if start in readings else ():
                if word.startswith(key, start):
                    readings[start + len(key)] = *readings[start], index
        if len(word) not in readings:
            return None
        marks += readings[len(word)]
    return tuple(marks)


def two_readings(keys: Sequence[str]) -> tuple[list[int], list[int]] | None:
    """Find two rows of different keys that spell the same, by the Sardinas-Patterson test."""
    # In each entry, the first row spells what the second does, and then the rest.
    queue = deque(
        ([long], [short], keys[long][len(keys[short]) :])
        for long in range(len(keys))
        for short in range(len(keys))
        if long != short and keys[long].startswith(keys[short])
    )
    seen = set()
    while queue:
        ahead, behind, rest = queue.popleft()
        if not rest:
            return ahead, behind
        if rest in seen:
            continue
        seen.add(rest)
        for index, key in enumerate(keys):
            if rest.startswith(key):
                queue.append((ahead, [*behind, index], rest[len(key) :]))
            elif key.startswith(rest):
                queue.append(([*behind, index], ahead, key[len(rest) :]))
    return None
