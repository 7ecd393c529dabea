"""Project files: a corpus, its settings, the steps learned, and where the user was."""
