"""A game: its rules, and the way that its players write codes and actions."""

from dataclasses import dataclass

from nextprobe_solver.game.rules import Code, Rules


@dataclass(frozen=True)
class Game:
    rules: Rules
    name: str = ""

    def text(self, code: Code) -> str:
        names = self.rules.alphabet
        separator = "" if all(len(name) == 1 for name in names) else " "
        return separator.join(names[symbol] for symbol in code)

    def action(self, probe: Code) -> str:
        """The exact text that plays the probe in the game itself."""
        return self.text(probe)
