"""What finished matches show of their players: reactions and cheat flags."""
