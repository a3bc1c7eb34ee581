"""Friends, challenges, rooms and open tables."""
