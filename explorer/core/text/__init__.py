"""Positions, alignments, labels and spellings of text."""
