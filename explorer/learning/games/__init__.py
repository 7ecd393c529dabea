"""Guessing merges, racing the algorithm, and worksheets."""
