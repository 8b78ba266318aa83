"""Generates the equations and the primes of the built-in games. See docs/games.md."""
