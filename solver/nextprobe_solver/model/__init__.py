"""Rules, code spaces, clues, notebooks and answers, as plain frozen values."""
