"""The compiled search: a branch and bound over sets of candidates."""
