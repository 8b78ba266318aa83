"""Chooses the words that a puzzle may show: its answers, and the probes of its rows."""

from functools import cached_property

from nextprobe_solver.base.codes import Code, Codes, pack_codes
from nextprobe_solver.base.stop import Stop
from nextprobe_solver.model.clues import fitting
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.model.rules import Rules, WordList
from nextprobe_solver.words.offensive import are_offensive
from nextprobe_solver.words.strings import KnownLetters, LetterModel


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


class UnlistedRivals:
    """Weighs the risk that a real word which a guessed dictionary lacks is a second answer."""

    def __init__(self, rules: Rules, words: WordList, stop: Stop) -> None:
        self._rules = rules
        self._stop = stop
        self._model = LetterModel(rules)
        self._one_word = self._model.likelihoods(words.secrets).mean()

    def weight(self, notebook: Notebook, secret: Code) -> float:
        """Sum how much the other strings that fit look like words. An average word gives 1."""
        clues = notebook.clues
        if self._rules.feedback_rule.gives_hints and not self._rules.lies:
            strings = self._model.wordlike_strings(KnownLetters.of(clues, self._rules), self._stop)
        else:
            strings = self._most_wordlike
        strings = strings[fitting(clues, strings, self._stop)]
        rivals = strings[(strings != secret).any(axis=1)]
        return float(self._model.likelihoods(rivals).sum() / self._one_word)

    @cached_property
    def _most_wordlike(self) -> Codes:
        """The strings to try where rows name no letters, and so cannot guide the search."""
        return self._model.wordlike_strings(KnownLetters.of([], self._rules), self._stop)
