"""Tags for what only the assembled site knows."""
