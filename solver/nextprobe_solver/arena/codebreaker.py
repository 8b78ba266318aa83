"""The referee of Codebreaker, where a probe is played whole or built up in a draft."""

import re
from dataclasses import replace

from nextprobe_solver.arena.referee import Action, Observation, OneRoundReferee, built_in_games
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, counted, show
from nextprobe_solver.base.spelling import MAX_TYPED, fold
from nextprobe_solver.base.values import read_text
from nextprobe_solver.formats.notation import read_code


class Codebreaker(OneRoundReferee):
    """Referees a game of Codebreaker, which hides one code of colours.

    The actions are `guess RGBY`, a bare code, `add R G`, `undo`, `clear`, `submit`, `resign`.
    """

    def __init__(self, seed: int | None = None, *, hard: bool = False) -> None:
        super().__init__(built_in_games().game("codebreaker-hard" if hard else "codebreaker"), seed)

    def _state_after(self, action: Action) -> Observation:
        text = read_text(action, MAX_TYPED)
        seen = self._seen
        verb, *rest = text.split() or [""]
        match verb.lower(), " ".join(rest):
            case "guess", code:
                return self._after_probe(read_code(self.game, code))
            case "add", colours:
                return replace(seen, draft=self._draft_with(colours))
            case "undo", "":
                if not seen.draft:
                    raise InputError("the draft is empty, and a probe cannot be taken back")
                return replace(seen, draft=seen.draft[:-1])
            case "clear", "":
                return replace(seen, draft=())
            case "submit", "":
                if lacking := self.game.rules.length - len(seen.draft):
                    raise InputError(f"the draft lacks {counted(lacking, 'colour')}; use add")
                return self._after_probe(seen.draft)
            case "resign", "":
                return self._end_round(seen)
            case (("undo" | "clear" | "submit" | "resign"), extra):
                raise InputError(f"{verb} stands alone, but {show(extra)} follows it")
            case _:
                return self._after_probe(read_code(self.game, text))

    def _draft_with(self, text: str) -> Code:
        """Give the draft with the colours that the text names added to its end."""
        game = self.game
        draft = self._seen.draft
        names = {fold(name) for name, _ in game.aliases}
        count = sum(1 if word in names else len(word) for word in re.findall(r"\w+", fold(text)))
        if not count:
            raise InputError(f"add needs a colour, as in add {game.rules.alphabet[0]}")
        added = read_code(replace(game, rules=replace(game.rules, length=count)), text)
        if count > (room := game.rules.length - len(draft)):
            raise InputError(f"the draft has room for {counted(room, 'more colour')}, not {count}")
        return draft + added
