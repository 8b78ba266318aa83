"""Seeded referees that take a game's own actions. The names here are the whole public surface."""

from nextprobe_solver.arena.codebreaker import Codebreaker
from nextprobe_solver.arena.mothfolio import Mothfolio
from nextprobe_solver.arena.observation import Observation, Phase, Result
from nextprobe_solver.arena.referee import Referee, RefusalError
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
