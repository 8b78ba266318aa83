"""What every other layer builds on: errors, limits, arrays of codes, stops and the compiler."""
