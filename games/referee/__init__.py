"""The referee: a pure function from a table, a command and the time to the next table and its events."""
