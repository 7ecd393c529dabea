"""What a larger vocabulary buys, and what it costs."""
