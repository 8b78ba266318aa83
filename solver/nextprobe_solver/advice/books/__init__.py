"""A book is a whole strategy, searched ahead of time for a game too large to search on request."""
