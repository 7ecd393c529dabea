"""Why merges cut a word as they do."""
