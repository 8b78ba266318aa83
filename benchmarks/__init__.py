"""nextprobe's benchmarks. Run `python -m benchmarks --help` in a checkout, on Linux."""
