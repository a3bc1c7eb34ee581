"""Real servers for tests and benchmarks to run against."""
