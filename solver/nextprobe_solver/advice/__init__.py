"""This package chooses the next probe."""
