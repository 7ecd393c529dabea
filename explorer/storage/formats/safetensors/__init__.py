"""A model's weights."""
