"""Where live tables are kept: in Redis on a cluster, in a SQLite file when embedded."""
