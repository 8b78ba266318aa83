"""Choosing the next probe."""
