"""A word file as people type and save it, in every built-in game that has words."""

import json

import pytest

from nextprobe_solver import Catalog

CATALOG = Catalog()
GAMES = [
    game.name for game in CATALOG.games() if game.dictionary or CATALOG.game(game.name).rules.words
]


def lines(template, words, start=""):
    return start + "".join(template.format(word, weight) for word, weight in words.items())


PLAIN = {
    "lines": lambda words: lines("{}\n", words),
    "Windows": lambda words: lines("{}\r\n", words, "\ufeff"),
    "padded": lambda words: lines("  {}\xa0\n\n", words, "# mine\n"),
    "small": lambda words: lines("{}\n", words).lower(),
    "titled": lambda words: lines("{}\n", words, "My list of 2024\n\nWord\n"),
    "quoted": lambda words: lines('"{}",\n', words),
    "spaces": " ".join,
    "commas": ", ".join,
    "JSON": lambda words: json.dumps(list(words), indent=2),
    "TypeScript": lambda words: lines("  '{}',\n", words, "export const A: string[] = [\n") + "]",
    "Python": lambda words: f"WORDS = {tuple(words)}\n",
}
WEIGHTED = {
    "CSV": lambda words: lines("{},{}\n", words, "word,weight\n"),
    "Excel": lambda words: lines("{};{},00\r\n", words, "\ufeffsep=;\r\nWord;Count\r\n;\r\n"),
    "tabs": lambda words: lines("{1}\t{0}\n", words, "frequency\tword\n"),
    "thousands": lambda words: lines("{}|{:,.1f}\n", words, "word|weight\n"),
    "object": json.dumps,
}


@pytest.mark.parametrize("name", GAMES)
def test_each_variant_gives_the_list_that_was_typed(name):
    game = CATALOG.game(name)
    chosen = map(game.text, game.rules.words.secrets[::40][:4].tolist())
    words = dict(zip(chosen, [1250, 3, 40_000, 7], strict=True))
    for variants, more in (PLAIN, {}), (WEIGHTED, {"weights": list(words.values())}):
        clean = CATALOG.game(name, rules={"words": {"secrets": list(words), **more}})
        for variant, write in variants.items():
            assert CATALOG.game(name, rules={"words": {"text": write(words)}}) == clean, variant
            mixed = CATALOG.game(name, rules={"words": {"text": write(words | {"1+1": 2})}})
            assert mixed.rules == clean.rules, variant
            assert "Left out 1 word whose length" in mixed.warnings[0], variant
