"""Each module here is one method of advice. `advice/choose.py` puts them in order."""
