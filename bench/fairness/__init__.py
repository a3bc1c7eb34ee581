"""Shows that the faster hand wins, whatever the lag."""
