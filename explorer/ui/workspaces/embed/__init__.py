"""The Embed workspace: from a token's id to its vector and its position."""
