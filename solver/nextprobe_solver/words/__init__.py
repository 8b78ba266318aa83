"""Prepares word lists, and guesses the dictionaries of games that hide theirs."""
