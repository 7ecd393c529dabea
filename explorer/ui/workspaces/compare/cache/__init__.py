"""What an edit does to a prompt cache."""
