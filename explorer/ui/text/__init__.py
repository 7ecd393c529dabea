"""The editor, the ruler, and the card that holds both."""
