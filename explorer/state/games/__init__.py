"""Predicting and merging by hand."""
