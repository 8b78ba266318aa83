"""Seeded referees take a game's own actions. Only the names exported here are public."""

from nextprobe_solver.arena.codebreaker import Codebreaker
from nextprobe_solver.arena.mothfolio import Mothfolio
from nextprobe_solver.arena.referee import Observation, Phase, Referee, RefusalError, Result
from nextprobe_solver.arena.word_guess import WordGuess

__all__ = [
    "Codebreaker",
    "Mothfolio",
    "Observation",
    "Phase",
    "Referee",
    "RefusalError",
    "Result",
    "WordGuess",
]
