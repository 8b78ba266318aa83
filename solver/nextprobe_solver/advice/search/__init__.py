"""This package searches the rest of a game of one board, by branch and bound."""
