"""tiktoken's rank tables."""
