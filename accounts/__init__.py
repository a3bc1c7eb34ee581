"""Players, whether signed up or guests. Nothing here knows the game."""
