"""Strikes a site in mid-game, and checks that nothing was lost."""
