"""Train, Encode, Compare and Embed. None imports another."""
