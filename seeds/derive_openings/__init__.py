"""Builds the books of the small built-in games, and records the openings that no book can hold."""
