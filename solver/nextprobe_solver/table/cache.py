"""Where compiled kernels are kept between runs. Importing this does not load Numba."""

import hashlib
import os
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parents[1]


@cache
def kernel_cache() -> Path:
    """A folder named after the source of all the kernels.

    Numba alone would notice a change to a kernel's own file, but not to a file that it calls into.
    """
    sources = sorted([*_PACKAGE.glob("table/*.py"), *_PACKAGE.glob("advice/kernels/*.py")])
    digest = hashlib.sha256(bytes(_PACKAGE) + b"".join(map(Path.read_bytes, sources)))
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("nextprobe"))
    return root / f"kernels-{digest.hexdigest()[:16]}"
