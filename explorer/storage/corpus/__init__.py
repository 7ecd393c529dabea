"""Corpora and other texts, from users' files and from those that ship."""
