"""What a game is, in plain Python: rules, feedback, notation and notebooks."""
