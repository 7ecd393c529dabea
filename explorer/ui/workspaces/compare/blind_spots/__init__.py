"""What tokens hide from a model."""
