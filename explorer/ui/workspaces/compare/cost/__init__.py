"""The Cost and context view: what a text costs, and how much of it fits."""
