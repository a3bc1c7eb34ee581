"""The panels about other people that several pages have."""
