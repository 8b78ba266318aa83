"""Word lists, their spelling, and the dictionaries that are guessed for games that hide theirs."""
