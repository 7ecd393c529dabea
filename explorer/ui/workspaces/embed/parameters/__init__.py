"""The Parameters view: what the token table weighs."""
