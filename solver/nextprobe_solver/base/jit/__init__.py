"""Compiles kernels with Numba and LLVM. Only `base/compiler.py` loads this package."""
