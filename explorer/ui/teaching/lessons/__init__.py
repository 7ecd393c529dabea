"""Lessons in the window: setting scenes, pointing, and the panel beside the workspaces."""
