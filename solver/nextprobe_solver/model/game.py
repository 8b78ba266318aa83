"""A game: its rules, and the way that its players write codes and actions."""

import json
import re
import unicodedata
from dataclasses import dataclass
from string import Template

from nextprobe_solver.base.codes import Code
from nextprobe_solver.base.spelling import lower
from nextprobe_solver.model.rules import Dictionary, Rules

ACTION_PLACEHOLDERS = ("text", "json_symbols", "json_word")


@dataclass(frozen=True)
class Game:
    """`aliases` pairs each further name that a player may type with its symbol.

    `dictionary` is what the game's words are guessed to be, or None where they need no guess.
    """

    rules: Rules
    name: str = ""
    description: str = ""
    aliases: tuple[tuple[str, int], ...] = ()
    action_template: str = "$text"
    warnings: tuple[str, ...] = ()
    dictionary: Dictionary | None = None
    round_hint: str = ""
    """For rows that do not fit a stage's rules, as they may be of another round."""

    def text(self, code: Code) -> str:
        """Names of one character are joined, unless two would fuse, as e and an accent do."""
        names = [self.rules.alphabet[symbol] for symbol in code]
        joined = "".join(names)
        can_join = all(len(name) == 1 for name in self.rules.alphabet)
        return joined if can_join and unicodedata.is_normalized("NFC", joined) else " ".join(names)

    def action(self, probe: Code) -> str:
        """The exact text that plays the probe in the game itself."""
        word = lower("".join(self.rules.alphabet[symbol] for symbol in probe))
        return Template(self.action_template).substitute(
            text=self.text(probe),
            json_symbols=f"[{','.join(map(str, probe))}]",
            json_word=json.dumps(word, ensure_ascii=False),
        )

    def probe_in(self, action: str) -> str | None:
        """The part of an action that names its probe, or None if the text is no such action."""
        blank = Template(self.action_template).substitute(dict.fromkeys(ACTION_PLACEHOLDERS, "\0"))
        before, _, after = map(str.strip, blank.partition("\0"))
        pattern = f"{re.escape(before)}(.+){re.escape(after)}"
        found = re.fullmatch(pattern, action.strip(), re.IGNORECASE) if before or after else None
        return found[1] if found else None
