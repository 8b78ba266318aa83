"""The catalog lists the games on offer, and turns a request into a Game and a Notebook."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from nextprobe_solver.base.errors import InputError, UnknownGameError, show, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.phrases import named, phrased
from nextprobe_solver.base.spelling import MAX_TYPED, slug
from nextprobe_solver.base.values import is_integer, read_number, read_text
from nextprobe_solver.formats.game_files import SUFFIX, Definition, read_game_file, sisters_of
from nextprobe_solver.formats.known_secrets import SecretInput
from nextprobe_solver.formats.possible_secrets import PossibleInput
from nextprobe_solver.formats.rows import RowInput, read_notebook
from nextprobe_solver.formats.rules import RuleFields, read_rule_fields, refuse_empty_secrets
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.notebook import Notebook

_DEFAULT_LIMITS = Limits()
_MOST_KEPT = 64


class Catalog:
    """A catalog holds the built-in games and those in `games_dir`, which it checks at once."""

    def __init__(self, games_dir: Path | None = None, limits: Limits = _DEFAULT_LIMITS) -> None:
        self.limits = limits
        self._definitions: dict[str, Definition] = {}
        self._listed: list[Game] = []
        self._kept: dict[tuple[str, int | None, bool], Game] = {}
        self._add(resources.files("nextprobe_seeds") / "games", _DEFAULT_LIMITS, is_built_in=True)
        if games_dir is not None:
            self._add(Path(games_dir), limits)
        for game in self._listed:
            sisters = sisters_of(game, self._listed)
            self._definitions[game.name] = replace(self._definitions[game.name], sisters=sisters)

    def games(self) -> tuple[Game, ...]:
        """List the built-in games by name and then those in `games_dir`, with no round chosen.

        A guessed dictionary or a built-in list of words is left out; `game` gives it.
        """
        return tuple(self._listed)

    def game(
        self,
        name: str = "",
        round: int | None = None,
        rules: Mapping[str, object] | None = None,
        *,
        words_optional: bool = False,
    ) -> Game:
        """Give the named game in that round, with `rules` overriding its own.

        With no name, `rules` alone define the game. A word game that is given no secrets gets a
        guessed dictionary, which a caller that only computes feedback can skip with
        `words_optional`.
        """
        with within("name"):
            name = read_text(name, MAX_TYPED).strip()
        definition = self._definitions.get(slug(name)) if name else Definition()
        if definition is None:
            raise UnknownGameError.among(name, list(self._definitions))
        with within("round"):
            is_unset = round is None or (is_integer(round) and not round)
            round = None if is_unset else read_number(round, 1)
        changes = RuleFields()
        if rules is not None:
            with within("rules"):
                changes = read_rule_fields(rules, self.limits)
                refuse_empty_secrets(rules)
        if not name and not changes:
            names = ", ".join(self._definitions)
            problem = phrased(f"missing; name one of {names}, or give ", named("rules"))
            raise InputError(problem, "name")
        if changes:
            return definition.game(round, changes, self.limits, guess=not words_optional)
        return self._unchanged_game(definition, round, guess=not words_optional)

    def _unchanged_game(self, definition: Definition, round: int | None, *, guess: bool) -> Game:
        """Give a game as its file has it. It is kept, with all that its rules have worked out."""
        key = definition.name, round, guess
        if (game := self._kept.get(key)) is None:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            game = definition.game(round, {}, self.limits, guess=guess)
            self._kept[key] = game
        return game

    def notebook(
        self,
        game: Game,
        rows: Iterable[RowInput] = (),
        rejected_words: Iterable[str] = (),
        known_words: Iterable[str] = (),
        *,
        constraints: Sequence[str] = (),
        possible_secrets: PossibleInput = None,
        lenient: bool = False,
        secret: SecretInput | None = None,
    ) -> Notebook:
        """Read a notebook, each of whose rows is text, a (probe, feedback) pair or a mapping.

        `rejected_words` were refused by the game, and `known_words` were seen to be in its
        dictionary. The notebook's own game has the word list that follows from them. A row after a
        win or past the game's limit is refused, unless `lenient` keeps it for a check to report.
        `constraints` say what else the player knows of the secret, as in `p1 != 0`, and
        `possible_secrets` that it is one of those codes.

        Given the `secret`, or one for each board, a row may be a probe alone, and gets that
        secret's feedback. A row whose own feedback differs is refused.
        """
        return read_notebook(
            game,
            rows,
            rejected_words,
            known_words,
            self.limits,
            lenient,
            constraints,
            secret,
            possible_secrets,
        )

    def _add(self, directory: Traversable, limits: Limits, *, is_built_in: bool = False) -> None:
        try:
            files = [file for file in directory.iterdir() if _is_game_file(file.name)]
        except OSError as error:
            raise InputError(f"{directory}: cannot list its games: {error.strerror}") from None
        for file in sorted(files, key=lambda file: file.name[: -len(SUFFIX)]):
            definition = read_game_file(file, limits, is_built_in=is_built_in)
            if definition.name in self._definitions:
                raise InputError(
                    f"{file}: there is already a game {show(definition.name)}; rename the file"
                )
            self._definitions[definition.name] = definition
            self._listed.append(definition.outline(limits))


@cache
def built_in_catalog() -> Catalog:
    return Catalog()


def _is_game_file(name: str) -> bool:
    return name.lower().endswith(SUFFIX) and not name.startswith(".")
