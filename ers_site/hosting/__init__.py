"""What makes the site its operator's own: its pages, its door, its admin page and its upkeep."""
