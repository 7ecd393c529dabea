"""Exporting steps of a run as an animated GIF."""
