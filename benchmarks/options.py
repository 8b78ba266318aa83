"""What a run is given from outside the project."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    """Absolute paths. A peer that is None is left out."""

    fancidev: Path | None
    mikemag: Path | None
    selby: Path | None
    doddle: Path | None
    word_lists: Path | None
    chart: Path | None
    boards: list[str] | None
    games: list[str] | None
    rpcs: list[str] | None
    draws: range
    moves: int
    rounds: int
