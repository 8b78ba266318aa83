"""Win TextArena's Mastermind in its three variants. It needs `pip install textarena`.

python textarena_mastermind.py [HOST:PORT [GAMES]]
"""

import re
import sys
from statistics import mean

import textarena

from nextprobe import Client

VARIANTS = ["Mastermind-v0", "Mastermind-v0-hard", "Mastermind-v0-extreme"]
RULES = re.compile(r"(\d+) digits long, each digit from 1 to (\d+).*You have (\d+) turns", re.S)
ROW = re.compile(r"Submitted \[([\d ]+)\]\. Feedback: (\d+) black peg\(s\), (\d+) white")


def read_rules(prompt: str) -> dict[str, object]:
    length, highest, turns = map(int, RULES.findall(prompt)[0])
    is_distinct = "with no duplicates" in prompt  # Then the game refuses them in a probe too.
    return {
        "length": length,
        "alphabet": [str(number) for number in range(1, highest + 1)],
        "distinct_secret_symbols": is_distinct,
        "distinct_probe_symbols": is_distinct,
        "max_probes": turns,
    }


def read_rows(prompt: str) -> list[str]:
    return [f"{probe}={black},{white}" for probe, black, white in ROW.findall(prompt)]


def play(client: Client, variant: str, seed: int) -> tuple[bool, int]:
    """Play one game, and return whether it was won and how many probes were sent."""
    game = textarena.make(variant)  # A used one would still show the rows of its last game.
    game.reset(num_players=1, seed=seed)
    is_over = False
    probes = 0
    while not is_over:
        _, seen = game.get_observation()
        rows = read_rows(seen)
        probe = client.suggest_probe(None, rows, rules=read_rules(seen)).suggestions[0].probe
        is_over, _ = game.step(f"[{' '.join(str(symbol + 1) for symbol in probe.symbols)}]")
        probes += 1
    rewards, _ = game.close()
    return rewards[0] == 1, probes


if __name__ == "__main__":
    address = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051"
    games = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    with Client(address) as client:
        for variant in VARIANTS:
            wins, probes = zip(*(play(client, variant, seed) for seed in range(games)), strict=True)
            figures = f"{mean(probes):.2f} probes on average and {max(probes)} at most"
            print(f"{variant}: won {sum(wins)} of {games}, with {figures}")
