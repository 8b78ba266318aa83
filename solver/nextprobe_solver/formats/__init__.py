"""Readers that turn requests, notation and files into the values of the model."""
