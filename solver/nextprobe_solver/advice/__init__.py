"""This package chooses the next probe, and values others. Start at `choose.py`."""
