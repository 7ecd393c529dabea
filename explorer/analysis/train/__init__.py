"""What there is to say about a training run."""
