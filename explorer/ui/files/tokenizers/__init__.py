"""Choosing a tokenizer, and getting one that is not here yet."""
