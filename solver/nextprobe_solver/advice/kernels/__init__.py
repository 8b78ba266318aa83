"""These kernels lay out codes, and serve the methods that estimate."""
