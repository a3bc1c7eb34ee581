"""The pages of tournaments, and what their buttons do."""
