"""Checking a notebook: which rows are wrong, what they could be, and why."""
