"""Benchmarks and drills, which run the real product on loopback."""
