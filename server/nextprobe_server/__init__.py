"""This package holds the service, its server, the command line and the test kit."""
