"""Finished matches: their results, replays and statistics."""
