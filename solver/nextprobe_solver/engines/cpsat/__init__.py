"""The CP-SAT model of a notebook, and the questions that are put to it."""
