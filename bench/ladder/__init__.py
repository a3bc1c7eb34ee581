"""Measures pairing and ratings, on the real functions and with no server."""
