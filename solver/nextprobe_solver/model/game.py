"""A game is its rules together with the way that its players write codes and actions."""

import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from string import Template

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.spelling import ListedSpellings, Spelling
from nextprobe_solver.model.rules import Dictionary, Rules


@dataclass(frozen=True)
class Game:
    """A game has rules, and a notation for its codes and actions.

    `aliases` pairs each further name that a player may type with its symbol. `dictionary` is the
    kind of dictionary to guess, or None if the game's words need no guess.
    """

    rules: Rules
    name: str = ""
    description: str = ""
    aliases: tuple[tuple[str, int], ...] = ()
    action_template: str = "$text"
    warnings: tuple[str, ...] = ()
    dictionary: Dictionary | None = None
    round_hint: str = ""
    """This sentence is added when rows do not fit a stage's rules, as the round may be wrong."""
    random_first_probe: bool = False
    """Whether the game itself plays the first row, with a secret drawn at random as its probe."""
    list_spelling: Spelling | None = field(default=None, repr=False)
    """This is the rules' spelling together with the case of the game's word list."""
    listed: ListedSpellings = field(default=ListedSpellings(), repr=False)
    """These are the words that the list spells with other letters than the alphabet's."""
    secret_noun: str = field(default="", repr=False)
    """This says what a secret of a built-in list is, such as "a prime"."""
    first_rounds: tuple[int, ...] = field(default=(), repr=False)
    """In a game whose rules change between rounds, each stage starts at one of these rounds."""
    digest: str = field(default="", repr=False, compare=False)
    """This is a hash of the game's file, apart from its description."""
    sisters: tuple["Game", ...] = field(default=(), repr=False, compare=False)
    """A player may have meant one of these games, so an error names one that the input fits."""

    @property
    def spelling(self) -> Spelling:
        """The spelling by which this game's text is read."""
        return self.list_spelling or self.rules.spelling

    def text(self, code: Code) -> str:
        """Write a code, with spaces if a name is long or two would fuse, as e and an accent do."""
        names = [self.rules.alphabet[symbol] for symbol in code]
        joined = self.listed.spell("".join(names))
        has_short_names = max(map(len, self.rules.alphabet)) == 1
        can_join = has_short_names and unicodedata.is_normalized("NFC", joined)
        return joined if can_join else " ".join(names)

    def action(self, probe: Code) -> str:
        """Give the exact text that plays the probe in the game itself."""
        values = {
            name: write(self, probe)
            for name, write in ACTION_PLACEHOLDERS.items()
            if name in self.action_template
        }
        return Template(self.action_template).substitute(values)

    def _json_word(self, probe: Code) -> str:
        plain = "".join(self.rules.alphabet[symbol] for symbol in probe)
        return json.dumps(self.spelling.lower(self.listed.spell(plain)), ensure_ascii=False)

    def probe_in(self, action: str) -> str | None:
        """Give the part of an action that names its probe, or None if the text is not an action."""
        blank = Template(self.action_template).substitute(dict.fromkeys(ACTION_PLACEHOLDERS, "\0"))
        before, *between, after = (re.escape(part.strip()) for part in blank.split("\0"))
        pattern = before + "".join(f"(?>(.+?){part or ' '})" for part in between) + f"(.+){after}"
        found = re.fullmatch(pattern, action.strip(), re.IGNORECASE) if pattern != "(.+)" else None
        return found[1] if found else None


ACTION_PLACEHOLDERS: dict[str, Callable[[Game, Code], str]] = {
    "text": Game.text,
    "json_symbols": lambda _, probe: f"[{','.join(map(str, probe))}]",
    "json_word": Game._json_word,
}
"""What each placeholder of a game's action stands for."""
