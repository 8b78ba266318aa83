"""This package holds the messages and stubs that are generated from the proto."""
