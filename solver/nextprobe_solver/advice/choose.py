"""Chooses the method that answers a request. Every probe that is advised leaves through here."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from nextprobe_solver.advice.method import Method, Offer, Task
from nextprobe_solver.advice.methods.book import FromBook
from nextprobe_solver.advice.methods.endgame import Endgame
from nextprobe_solver.advice.methods.fallback import Fallback
from nextprobe_solver.advice.methods.guessed_words import GuessedWords
from nextprobe_solver.advice.methods.last_probe import LastProbe
from nextprobe_solver.advice.methods.one_step import OneStep
from nextprobe_solver.advice.methods.opening import RecordedOpening
from nextprobe_solver.advice.methods.play_for_loss import PlayForLoss
from nextprobe_solver.advice.methods.rollouts import Rollouts
from nextprobe_solver.advice.methods.sampled import Sampled
from nextprobe_solver.advice.methods.search import Search
from nextprobe_solver.advice.methods.unlisted_word import UnlistedWord
from nextprobe_solver.advice.position import Position
from nextprobe_solver.advice.ranking import merged, ranked
from nextprobe_solver.advice.value import Choice
from nextprobe_solver.advice.word_choice import unwanted_probes, with_preferred_secrets
from nextprobe_solver.base.stop import StoppedError

log = logging.getLogger(__name__)

METHODS: tuple[Method, ...] = (
    LastProbe(),  # One probe is left, so each probe's value needs no search.
    RecordedOpening(),  # A built-in game with a guessed dictionary has not begun.
    FromBook(),  # The rows so far are those of a book.
    PlayForLoss(),  # Some candidates are illegal to play, and a loss is paid or certain.
    UnlistedWord(),  # The dictionary is guessed, and no word of it fits.
    Endgame(),  # Several boards have few candidates, and feedback is true.
    Rollouts(),  # Several boards are open, or feedback may be false.
    GuessedWords(),  # The dictionary is guessed, so a word may be refused.
    Search(),  # The candidates are listed, and few enough to search.
    OneStep(),  # The strategy is a one-step rule, and the candidates are listed.
    Sampled(),  # The candidates are too many, or not all known.
    Fallback(),  # Nothing else found a probe in time.
)
"""The first of these that applies, and has something to offer, answers a request."""


class Decision(NamedTuple):
    """The probes to advise, best first. There is no method if none found a legal probe."""

    method: Method | None
    choices: Sequence[Choice]
    warnings: tuple[str, ...] = ()


def choose(task: Task) -> Decision:
    """Ask the methods in order until one has a final offer, and rank what they offered."""
    decision = Decision(None, [])
    is_whole = True
    for method, own_task in applicable(task):
        offer = _legal_offer(method, own_task)
        if not offer.choices:
            continue
        choices = merged(decision.choices, offer.choices, task.strategy)
        is_own = choices[0].probe == offer.choices[0].probe
        warnings = (*decision.warnings, *offer.warnings)
        decision = Decision(method if is_own else decision.method, choices, warnings)
        is_whole = own_task.position.is_whole
        if offer.is_final:
            break
    choices = ranked(task, decision.choices)
    if not is_whole:
        choices = [choice._replace(value=None) for choice in choices]
    warnings = (*_unwinnable_warnings(task.position, is_whole), *decision.warnings)
    return Decision(decision.method, choices, warnings)


def applicable(task: Task, first: Method | None = None) -> Iterator[tuple[Method, Task]]:
    """Give each method that applies, from `first` on, with the task as that method sees it."""
    winnable = with_preferred_secrets(task.position.winnable, task.params.guess)
    winnable_task = task if winnable is task.position else replace(task, position=winnable)
    for method in METHODS[METHODS.index(first) if first else 0 :]:
        own_task = task if method.sees_unwinnable else winnable_task
        if own_task.position.boards and method.applies(own_task) and _has_time(method, task):
            yield method, own_task


def _has_time(method: Method, task: Task) -> bool:
    """Say whether a method may still begin. After a stop, a large position takes too long."""
    if method.is_instant or not task.stop.is_set:
        return True
    return task.position.size <= task.params.sample.rated_candidates


def _legal_offer(method: Method, task: Task) -> Offer:
    """Ask a method, and drop unwanted words and any illegal probe, which is logged as a fault."""
    unwanted = unwanted_probes(task.position, task.params.guess)
    try:
        offer = method.choose(replace(task, limit=task.limit + len(unwanted)) if unwanted else task)
    except StoppedError:
        return Offer([])
    advisable = task.position.advisable([each.probe for each in offer.choices])
    if len(advisable) < len(offer.choices):
        log.error("An illegal probe was chosen and then dropped; please report this fault")
    kept = [
        each for each in offer.choices if each.probe in advisable and each.probe not in unwanted
    ]
    return Offer(kept[: task.limit], offer.warnings, offer.is_final)


def _unwinnable_warnings(position: Position, was_whole: bool) -> list[str]:
    """Say which secrets cannot be won, and whether the advice took account of them."""
    if position.winnable.size == position.size:
        left_out = "Advice leaves out the boards on which no secret is known."
        return [] if was_whole else [left_out]
    if position.shared.rules.probe_constraints:
        warning = "The candidates that the rules forbid as probes cannot be won."
    else:
        warning = "The candidates that repeat a symbol, as no probe may, cannot be won."
    return [warning if was_whole else f"{warning} Advice leaves them out."]
