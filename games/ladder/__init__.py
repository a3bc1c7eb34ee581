"""Ranked play: the queue, pairing and ratings."""
