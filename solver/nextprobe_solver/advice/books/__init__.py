"""Whole strategies that were searched ahead of time, for games too large to search on request."""
