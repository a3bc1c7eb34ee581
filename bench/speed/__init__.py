"""Measures what a move costs, beside boardgame.io and beside bare Daphne."""
