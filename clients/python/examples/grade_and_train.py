"""Grade a file of transcripts, and then train a small policy on the reward.

python grade_and_train.py ADDRESS [TRANSCRIPTS]

Each line of the file is a game, such as {"game": "mastermind", "rows": ["0011=1,0", "0223=0,2"]}.
"""

import json
import math
import random
import sys
from pathlib import Path

from nextprobe import Client, requests

STEPS = 60
SAMPLES = 8
LEARNING_RATE = 4.0


def grade_transcripts(client: Client, path: Path) -> None:
    """Each row of a game is one probe, in the position that the rows before it make."""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").strip().splitlines(), 1):
        game = json.loads(line)
        rows = game["rows"]
        positions = [
            requests.position(game["game"], rows[:index], [row.rpartition("=")[0]])
            for index, row in enumerate(rows)
        ]
        results = client.grade_probes(positions).results
        rewards = (each.error.message or f"{each.grades[0].reward:.3f}" for each in results)
        print(f"Game {number}:", *rewards)


def train(client: Client) -> None:
    """This is REINFORCE, with the group's mean as its baseline. A model would write the probes."""
    rng = random.Random(0)
    rows = ["0011=1,0"]
    logits = dict.fromkeys(["0011", "2222", "0234", "5555", "1100", "I give up"], 0.0)
    for step in range(STEPS + 1):
        probes = rng.choices([*logits], [math.exp(each) for each in logits.values()], k=SAMPLES)
        (result,) = client.grade_probes([requests.position("mastermind", rows, probes)]).results
        mean = sum(grade.reward for grade in result.grades) / SAMPLES
        for probe, grade in zip(probes, result.grades, strict=True):
            logits[probe] += LEARNING_RATE * (grade.reward - mean) / SAMPLES
        if step % 20 == 0:
            print(f"Step {step}: mean reward {mean:.3f}")
    print("The policy prefers", max(logits, key=logits.__getitem__))


if __name__ == "__main__":
    with Client(sys.argv[1], wait_when_busy=True) as client:
        default = Path(__file__).with_name("transcripts.jsonl")
        grade_transcripts(client, Path(sys.argv[2]) if len(sys.argv) > 2 else default)
        train(client)
