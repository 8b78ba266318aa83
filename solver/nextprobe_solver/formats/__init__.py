"""This package turns requests, notation and files into the values of the model."""
