"""Explains a game of listed words in steps about letters, and one last step that uses the list.

The steps about letters hold of any string, so a reader can check them without a dictionary. A
player's rules make them. What those cannot read, such as constraints and rows that may be wrong,
is searched as in a game without words.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from nextprobe_solver.base.codes import Array, Codes, as_code
from nextprobe_solver.base.stop import StoppedError
from nextprobe_solver.model.answers import Cell, Step
from nextprobe_solver.model.clues import fitting
from nextprobe_solver.model.notebook import Notebook
from nextprobe_solver.questions import letters
from nextprobe_solver.questions.last_step_wording import last_reason
from nextprobe_solver.questions.letters.notes import Finding, Notes
from nextprobe_solver.questions.letters.phrasing import ordinal, sentence
from nextprobe_solver.questions.step_wording import numbered_step, reason_for
from nextprobe_solver.questions.witnesses import Witnesses, Work, cells_of
from nextprobe_solver.questions.wording import joined


def word_steps(notebook: Notebook, work: Work) -> Iterator[Step]:
    """Give steps until only the cells of the candidates are left. There must be a candidate."""
    return _Explanation(notebook, work).steps()


class _Explanation:
    def __init__(self, notebook: Notebook, work: Work) -> None:
        self._notebook = notebook
        self._work = work
        self._letter_work = work.share(work.params.letter_share)
        self._notes = Notes(notebook, self._letter_work)
        self._found: list[Finding] = []
        self._told: set[Finding] = set()
        words = notebook.rules.secret_space.listed(work.stop)
        self._candidates: Codes = words[fitting(notebook.clues, words, work.stop)]
        self._needed = np.zeros((notebook.rules.length, notebook.rules.alphabet_size), np.bool_)
        self._needed[np.arange(notebook.rules.length), self._candidates] = True

    def steps(self) -> Iterator[Step]:
        if self._notebook.is_won:
            yield from self._by_the_win()
            return
        has_read_marks = False
        # If the letters use up their share of the work, the last step says the rest.
        with suppress(StoppedError):
            yield from self._by_a_players_rules()
            has_read_marks = True
            yield from self._by_search()
        if cells := self._still_to_rule_out():
            yield self._by_the_list(cells, has_read_marks)

    def _by_the_win(self) -> Iterator[Step]:
        if cells := self._still_to_rule_out():
            index = len(self._notebook.rows) - 1
            phrasing = self._notes.phrasing
            reason = sentence(f"{phrasing.row(index)} won the game, so it is {phrasing.word}")
            yield numbered_step(self._notebook, [index], cells, reason)

    def _by_a_players_rules(self) -> Iterator[Step]:
        """Give a step for each finding that rules out cells. Others are told when first used."""
        notes = self._notes
        while finding := next(letters.findings(notes), None):
            cells = notes.cells_lost_by(finding)
            notes.add(finding)
            self._found.append(finding)
            if cells:
                reason = " ".join([*self._tell(finding), *self._settled_by(finding, cells)])
                yield numbered_step(self._notebook, sorted(finding.rows), cells, reason)

    def _tell(self, finding: Finding) -> Iterator[str]:
        """Give the reason of a finding, after those of its grounds that no step has given."""
        if finding not in self._told:
            self._told.add(finding)
            for ground in finding.grounds:
                yield from self._tell(ground)
            yield finding.reason

    def _settled_by(self, finding: Finding, cells: list[Cell]) -> Iterator[str]:
        """Say which places the finding left with one symbol, and the word once it is whole."""
        left = self._notes.left
        phrasing = self._notes.phrasing
        changed = {cell.position for cell in cells} - {cell.position for cell in finding.placed}
        settled = [position for position in sorted(changed) if len(left[position]) == 1]
        if settled:
            only = (f"{phrasing.name(*left[p])} for the {ordinal(p)} place" for p in settled)
            yield f"That leaves only {joined(only, 'and')}."
        if all(len(symbols) == 1 for symbols in left):
            yield f"So {phrasing.word} is {self._notebook.game.text(as_code(self._candidates[0]))}."

    def _by_search(self) -> Iterator[Step]:
        """Give the small steps of what a player's rules cannot read, and what follows from each."""
        notebook = self._notebook
        unread = [row.number for row in self._notes.rows if not (row.is_whole or row.cases)]
        unread += range(len(notebook.rows), len(notebook.rows) + len(notebook.constraints))
        if not (unread or notebook.rules.secret_constraints) or not self._still_to_rule_out():
            return
        most_size = self._work.params.max_letter_search_size
        game = replace(notebook.game, rules=notebook.rules.without_words)
        wordless = replace(notebook, game=game)
        left = self._left()
        witnesses = Witnesses(wordless, left, self._letter_work)
        while found := witnesses.smallest_step(unread, self._still_to_rule_out(), most_size):
            used, cells = found
            yield numbered_step(notebook, used, cells, reason_for(wordless, used, cells, left))
            self._notes.cross_out(cells)
            yield from self._by_a_players_rules()
            witnesses.remove(cells_of(left & ~self._left()))

    def _by_the_list(self, cells: list[Cell], has_read_marks: bool) -> Step:
        """Make the last step, with rows and constraints of which it can spare none."""
        notebook = self._notebook
        notes = self._notes
        used = Witnesses(notebook, self._left(), self._work).needed_clues()
        usable = [finding for finding in self._found if finding.rows.issubset(used)]
        untold = [reason for finding in usable for reason in self._tell(finding)]
        unplaced = [s for s in notes.unplaced() if self._told.issuperset(notes.at_least(s).grounds)]
        # The sentences so far have said all that a row of marks does.
        said = {row.number for row in notes.rows if row.is_only_marks and has_read_marks}
        unsaid = [index for index in used if index not in said]
        reason = last_reason(notebook, notes, unplaced, unsaid, self._candidates)
        return numbered_step(notebook, used, cells, " ".join([*untold, reason]))

    def _left(self) -> Array:
        left = np.zeros_like(self._needed)
        for position, symbols in enumerate(self._notes.left):
            left[position, list(symbols)] = True
        return left

    def _still_to_rule_out(self) -> list[Cell]:
        return cells_of(self._left() & ~self._needed)
