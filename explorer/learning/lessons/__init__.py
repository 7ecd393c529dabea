"""Lessons: scenes, text with computed facts, and questions."""
