"""Samples the candidates of a game whose secrets are too many to list."""
