"""Pieces drawn as tiles: alone, in a row, on a canvas and in a table."""
