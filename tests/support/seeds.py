"""NEXTPROBE_SEEDS multiplies the number of random cases, for a longer run by hand."""

import os

TIMES = int(os.environ.get("NEXTPROBE_SEEDS", "1"))
