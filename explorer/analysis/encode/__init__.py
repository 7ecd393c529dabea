"""What there is to say about an encoding and its vocabulary."""
