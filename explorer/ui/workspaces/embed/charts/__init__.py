"""The painted charts that the views of Embed are made of."""
