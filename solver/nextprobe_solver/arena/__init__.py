"""Holds the referees and self-play. Only the names exported here are public."""

from nextprobe_solver.arena.adversary import AdversarialReferee
from nextprobe_solver.arena.any_game import RulesReferee
from nextprobe_solver.arena.codebreaker import Codebreaker
from nextprobe_solver.arena.mothfolio import Mothfolio
from nextprobe_solver.arena.referee import Observation, Phase, Referee, RefusalError, Result
from nextprobe_solver.arena.word_guess import WordGuess

__all__ = [
    "AdversarialReferee",
    "Codebreaker",
    "Mothfolio",
    "Observation",
    "Phase",
    "Referee",
    "RefusalError",
    "Result",
    "RulesReferee",
    "WordGuess",
]
