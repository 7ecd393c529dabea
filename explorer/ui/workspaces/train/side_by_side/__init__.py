"""Two runs on one corpus."""
