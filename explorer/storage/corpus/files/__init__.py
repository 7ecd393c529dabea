"""From files as people save them to text or counts, a slice at a time."""
