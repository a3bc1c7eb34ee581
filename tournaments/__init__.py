"""Arenas and knockouts."""
