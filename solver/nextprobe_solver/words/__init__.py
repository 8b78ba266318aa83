"""This package prepares word lists, and guesses the dictionaries of games that hide theirs."""
