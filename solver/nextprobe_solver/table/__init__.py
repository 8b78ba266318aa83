"""Packed codes, and the compiled kernels that filter and partition them."""
