"""Play a whole game of Codebreaker: python play.py [HOST:PORT [SECRET]]"""

import random
import sys

from nextprobe import Client

address = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051"
secret = sys.argv[2] if len(sys.argv) > 2 else "".join(random.sample("RGBYOP", 4))
rows: list[str] = []

with Client(address) as client:
    while (advice := client.suggest_probe("codebreaker", rows)).suggestions:
        probe = advice.suggestions[0].probe
        # A real game would answer here, when it is sent the suggestion's `action`.
        feedback = client.compute_feedback("codebreaker", secret, probe).feedback
        rows.append(f"{probe.text}={feedback.text}")
        print(rows[-1])

print(f"The secret was {secret}. {advice.state_message}")
