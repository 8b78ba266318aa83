"""A game as its file defines it, before a request picks the round and overrides rules."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nextprobe_solver.base.errors import counted, within
from nextprobe_solver.base.limits import Limits
from nextprobe_solver.base.spelling import fold
from nextprobe_solver.formats.rule_building import build_rules
from nextprobe_solver.formats.rule_fields import RuleFields, override
from nextprobe_solver.model.game import Game
from nextprobe_solver.model.rules import Dictionary, Rules
from nextprobe_solver.words import alphabets
from nextprobe_solver.words.dictionaries import GUESSED_WARNING, guess_words
from nextprobe_solver.words.word_lists import Words
from nextprobe_solver.words.word_sizes import check_word_length


class Stage(NamedTuple):
    """What differs in the rounds up to `last_round` that no earlier stage covers."""

    last_round: int
    rules: RuleFields


@dataclass(frozen=True)
class Definition:
    """With every default, this is the nameless game that a request's rules define."""

    name: str = ""
    description: str = ""
    action: str = "$text"
    dictionary: Dictionary | None = None
    spare_symbols: tuple[str, ...] = ()
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    rules: RuleFields = field(default_factory=lambda: RuleFields())
    stages: tuple[Stage, ...] = ()

    def game(
        self, round: int | None, changes: RuleFields, limits: Limits, *, guess: bool = False
    ) -> Game:
        """Without `guess`, a game whose dictionary would be guessed is left with no words."""
        own = self._fields_in(round)
        fields = override(own, changes)
        words = fields.get("words", Words())
        dictionary = None if words.secrets else self.dictionary
        if dictionary:
            fields = override({"alphabet": alphabets.letters(), "alphabet_size": 26}, fields)
            fields.pop("words", None)
        with within("rules"):
            rules, warnings = build_rules(fields, limits)
            if dictionary and guess:
                check_word_length(rules.length, limits)
                with within("words"):
                    guessed = guess_words(dictionary, rules, words.extra_probes, limits)
                rules, warnings = replace(rules, words=guessed), (*warnings, GUESSED_WARNING)
        own_names = rules.alphabet
        if "alphabet" in changes:
            own_names = alphabets.resized(own.get("alphabet", ()), rules.alphabet_size)
        return Game(
            rules=rules,
            name=self.name,
            description=self.description,
            aliases=self._aliases_for(rules.alphabet, own_names),
            action_template=self.action,
            warnings=self._round_warnings(round, changes, rules) + warnings,
            dictionary=dictionary,
            round_hint=self._round_hint(round),
        )

    def _round_hint(self, round: int | None) -> str:
        last = next((s.last_round for s in self.stages if round and round <= s.last_round), None)
        return f"The rules change after round {last}, so check the round." if last else ""

    def _fields_in(self, round: int | None) -> RuleFields:
        stages = (stage.rules for stage in self.stages if round and round <= stage.last_round)
        fields = override(self.rules, next(stages, RuleFields()))
        if "alphabet" in fields:
            fields["alphabet"] += self.spare_symbols
        return fields

    def _aliases_for(
        self, alphabet: tuple[str, ...], own_names: tuple[str, ...]
    ) -> tuple[tuple[str, int], ...]:
        """A symbol that a request has renamed or moved loses its aliases."""
        taken = set(map(fold, alphabet))
        return tuple(
            (alias, symbol)
            for symbol, (name, own_name) in enumerate(zip(alphabet, own_names, strict=True))
            if fold(name) == fold(own_name)
            for alias in self.aliases.get(fold(name), ())
            if fold(alias) not in taken
        )

    def _round_warnings(
        self, round: int | None, changes: RuleFields, rules: Rules
    ) -> tuple[str, ...]:
        if round and not self.stages:
            return (f"This game is the same in every round, so round {round} changes nothing.",)
        if not round and any(stage.rules.keys() - changes.keys() for stage in self.stages):
            return (
                f"No round was given, so the rules from round {self.stages[-1].last_round + 1} on "
                f"apply, with {counted(rules.alphabet_size, 'symbol')}.",
            )
        return ()
