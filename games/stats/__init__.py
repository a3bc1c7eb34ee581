"""What matches show of their players: reactions, cheat flags, thrown games, awards and coaching."""
