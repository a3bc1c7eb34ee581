"""Playing alone: the daily, survival, the drill, races against a ghost, the bots' campaign and progress."""
