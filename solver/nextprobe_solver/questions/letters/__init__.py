"""Reasons about a word's letters as a player does, without a dictionary.

Every finding holds of any string of letters that fits its rows and keeps to the cells that are
left. The rules do not find all that follows, only what one sentence can show. Positions and
indices count from 0 here.
"""

from collections.abc import Iterator

from nextprobe_solver.questions.letters import counts, lies, marks, places
from nextprobe_solver.questions.letters.notes import Finding, Notes


def findings(notes: Notes) -> Iterator[Finding]:
    """Give what can be added to the notes, the plainest first."""
    for rule in (
        marks.from_each_row,
        places.no_further_copy,
        places.only_places_left,
        counts.from_one_count,
        counts.from_none_out_of_place,
        places.places_left_for_several,
        counts.from_two_counts,
        lies.from_every_case,
    ):
        yield from filter(notes.is_news, rule(notes))
