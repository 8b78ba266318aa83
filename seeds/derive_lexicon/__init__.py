"""Derives the built-in lexicon from public sources. See docs/words.md."""
