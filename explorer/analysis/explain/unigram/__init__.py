"""Why the most probable path cuts a word as it does."""
