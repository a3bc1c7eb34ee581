"""What moderators can do, one named function for each action."""
