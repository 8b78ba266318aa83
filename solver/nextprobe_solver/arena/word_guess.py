"""The referee of Word Guess, where a word that the dictionary lacks costs no probe."""

from collections.abc import Mapping, Sequence

from nextprobe_solver.arena.drawing import familiar_words
from nextprobe_solver.arena.referee import (
    Action,
    Observation,
    OneRoundReferee,
    RefusalError,
    built_in_games,
    read_action,
)
from nextprobe_solver.base.errors import InputError, counted, show, within
from nextprobe_solver.base.spelling import MAX_TYPED, fold
from nextprobe_solver.base.values import read_text
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.model.notebook import probe_objection

_NAME = "word-guess"


class WordGuess(OneRoundReferee):
    """Referees a game of Word Guess.

    The only action has the form `{"type":"guess","word":"trade"}`.

    `words` is the dictionary: a list, or a mapping with the fields of a game's `words`. By default
    it is the likeliest words of the built-in lexicon.
    """

    def __init__(
        self, seed: int | None = None, *, words: Sequence[str] | Mapping[str, object] | None = None
    ) -> None:
        if not isinstance(words, Mapping):
            words = {"secrets": _likeliest_words() if words is None else words}
        game = built_in_games().game(_NAME, rules={"words": words}, words_optional=True)
        if not game.rules.words:
            raise InputError("holds no secret; give at least one word", "words")
        super().__init__(game, seed)

    def _state_after(self, action: Action) -> Observation:
        fields = read_action(action, {"guess": ("word",)})
        length = self.game.rules.length
        with within("word"):
            word = read_text(fields["word"], MAX_TYPED)
            if (size := len(fold(word))) != length:
                raise InputError(
                    f"{show(word)} has {counted(size, 'character')}; a word has {length} letters"
                )
            probe = read_code(self.game, word)
            if objection := probe_objection(self.game, self._seen.rows, probe):
                raise RefusalError(objection, rejected_word=self.game.text(probe))
        return self._after_probe(probe)


def _likeliest_words() -> list[str]:
    game = built_in_games().game(_NAME)
    assert game.rules.words
    return [game.text(word) for word in familiar_words(game.rules.words).tolist()]
