"""The two plain tokenizers that subwords are measured against: characters, and whole words."""
