"""Tags for the game's templates."""
