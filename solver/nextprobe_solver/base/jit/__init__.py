"""Compiles kernels with Numba and LLVM. Only `base/compiler.py` loads the modules that do so."""
