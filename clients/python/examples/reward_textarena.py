"""Reward each move of some episodes of TextArena's Mastermind. It needs `pip install textarena`.

python reward_textarena.py [HOST:PORT [EPISODES]]

Each turn becomes an example of a data set. A stand-in for a model writes a group of completions
for it, and the first is played. A trainer calls the reward function in just this way.
"""

import random
import sys

import textarena
from textarena_mastermind import read_rows, read_rules

from nextprobe.rewards import RewardFunction

GROUP = 4


def complete(rng: random.Random) -> str:
    """Write a reply as a poor model might: mostly with a random probe, and sometimes with none."""
    probe = " ".join(rng.sample("123456", 4))
    return f"The pegs suggest [{probe}]." if rng.random() < 0.8 else "I need to think."


def run_episode(reward: RewardFunction, seed: int) -> None:
    game = textarena.make("Mastermind-v0")
    game.reset(num_players=1, seed=seed)
    rng = random.Random(f"model {seed}")  # The plain seed would draw the secret.
    is_over = False
    while not is_over:
        _, prompt = game.get_observation()
        example = {"rows": read_rows(prompt), "rules": read_rules(prompt)}
        completions = [complete(rng) for _ in range(GROUP)]
        columns = {name: [value] * GROUP for name, value in example.items()}
        rewards = reward(prompts=[prompt] * GROUP, completions=completions, **columns)
        for completion, earned in zip(completions, rewards, strict=True):
            print(f"episode {seed}, row {len(example['rows']) + 1}: {earned:.3f} {completion}")
        is_over, _ = game.step(completions[0])


if __name__ == "__main__":
    address = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051"
    episodes = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    reward = RewardFunction(server=address)
    for seed in range(episodes):
        run_episode(reward, seed)
