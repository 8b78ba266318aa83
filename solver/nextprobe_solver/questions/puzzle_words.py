"""Chooses the words that a puzzle may show: its answers, and the probes of its rows."""

from nextprobe_solver.base.codes import Codes, pack_codes
from nextprobe_solver.model.rules import Rules, WordList
from nextprobe_solver.words.offensive import are_offensive


def answer_words(rules: Rules, words: WordList) -> Codes:
    """Give the secrets that may be played. Under a guessed dictionary they are plausible too."""
    answers = words.secrets[rules.are_playable(words.secrets)]
    if words.classes:
        answers = answers[words.classes.are_plausible(answers)]
        answers = answers[words.classes.are_familiar(answers)]
    return answers[~are_offensive(rules, answers)]


def row_words(rules: Rules, words: WordList) -> list[Codes]:
    """Give the probes for rows in groups, of which a later one is tried if the earlier fail.

    Under a guessed dictionary they are the familiar words. A known list's secrets come before its
    other probes, as they tend to be better known.
    """
    if words.classes:
        groups = [words.probes[words.classes.are_familiar(words.probes)]]
    else:
        groups = [answer_words(rules, words), words.probes]
    return [pack_codes(group[~are_offensive(rules, group)]) for group in groups]
