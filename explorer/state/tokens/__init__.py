"""The shared text, cut into tokens."""
