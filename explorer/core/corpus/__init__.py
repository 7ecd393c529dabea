"""Corpora, and counting their words."""
