"""Crowds that arrive all at once, beside games that must not notice."""
