"""These kernels make up the compiled search, a branch and bound over sets of candidates."""
