"""Bots: players who see what a watcher sees and answer with timed intentions."""
