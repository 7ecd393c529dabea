"""Tables of words and their counts."""
