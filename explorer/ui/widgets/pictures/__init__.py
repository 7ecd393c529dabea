"""Copying and saving what is on show as a picture."""
