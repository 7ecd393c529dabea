"""Lessons, workshops and presenting. They see workspaces and a host, never the window."""
