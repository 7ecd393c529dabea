"""The Neighbours view."""
