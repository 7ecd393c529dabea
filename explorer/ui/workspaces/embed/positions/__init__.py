"""The Positions view: the ways in which a model is told where a token stands."""
