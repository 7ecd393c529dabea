"""The controls that say what is trained, and how."""
