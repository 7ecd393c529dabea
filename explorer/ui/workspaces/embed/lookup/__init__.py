"""The Lookup view."""
