"""The game, from its rules to its pages."""
