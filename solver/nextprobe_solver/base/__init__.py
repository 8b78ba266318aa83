"""Every other layer builds on these errors, limits, arrays of codes, stops and compiler tools."""
