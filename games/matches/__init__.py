"""A match from its deal to its result: one way in (`start_match`) and one way out (`finish_match`)."""
