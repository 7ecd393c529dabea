"""The user's work on its way in, and whether it is safe."""
