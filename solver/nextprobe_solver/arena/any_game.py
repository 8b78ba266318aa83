"""The referee of any game that `Rules` can state. Its only actions are probes."""

from collections.abc import Mapping
from dataclasses import replace

from nextprobe_solver.arena.deals import Deal
from nextprobe_solver.arena.drawing import with_familiar_secrets
from nextprobe_solver.arena.referee import (
    Action,
    Observation,
    OneRoundReferee,
    RefusalError,
    built_in_games,
)
from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.errors import InputError, show, within
from nextprobe_solver.formats.known_secrets import SecretInput, read_secrets
from nextprobe_solver.formats.notation import read_code
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook, probe_objection


class RulesReferee(OneRoundReferee):
    """Referees any game. An action is a probe, as text in any notation or as a list of symbols.

    `game` may be the name of a built-in game. Where its dictionary is guessed, the referee takes
    the whole guess for its dictionary. With `familiar`, it then hides only the likeliest words.

    Given a `secret`, or one for each board, it hides that. The seed still fixes any lies.
    """

    def __init__(
        self,
        game: Game | str,
        seed: int | None = None,
        *,
        familiar: bool = False,
        secret: SecretInput | None = None,
    ) -> None:
        self._is_familiar = familiar
        game = game if isinstance(game, Game) else built_in_games().game(game)
        with within("secret"):
            self._chosen = () if secret is None else self._read_secrets(game, secret)
        super().__init__(game, seed)
        if first_probe := self._deal.first_probe:
            self._seen = self._after_probe(first_probe)

    @property
    def notebook(self) -> Notebook:
        """What the player knows, ready for any question to a `Solver`."""
        built_in_games().limits.check_rows(len(self._seen.rows))
        return self._notebook()

    def _notebook(self) -> Notebook:
        """Give the notebook without checking its size.

        A game with no limit on probes goes on after its rows are too many for a `Solver`.
        """
        game = self.game
        seen = self._seen
        alone = replace(game, rules=replace(game.rules, boards=1))
        boards = tuple(Notebook(alone, rows, game.warnings) for rows in seen.boards)
        return Notebook(game, seen.rows, game.warnings, boards=boards)

    def resign(self) -> Observation:
        """End the game as a loss. It is no action, since any text may be some game's probe."""
        self._check_not_over()
        self._seen = self._end_round(self._seen)
        return self.observe()

    def _read_secrets(self, game: Game, given: SecretInput) -> tuple[Code, ...]:
        secrets = read_secrets(game, given)
        for secret in secrets:
            if secret not in game.rules.secret_space:
                raise InputError(f"{game.text(secret)} is not among this game's secrets")
        return secrets

    def _new_deal(self, game: Game) -> Deal:
        deal = super()._new_deal(with_familiar_secrets(game) if self._is_familiar else game)
        return deal.hiding(self._chosen) if self._chosen else deal

    def _state_after(self, action: Action) -> Observation:
        if isinstance(action, Mapping):
            raise InputError(f"{show(action)} is not a list of symbols, nor text")
        game = self.game
        probe = read_code(game, action)
        legal, problem = self._notebook().legality(probe)
        if legal:
            return self._after_probe(probe)
        unlisted = replace(game, rules=game.rules.without_words)
        breaks_a_rule = probe_objection(unlisted, self._seen.rows, probe)
        raise RefusalError(problem, rejected_word=None if breaks_a_rule else game.text(probe))
