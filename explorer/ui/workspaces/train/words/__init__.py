"""The words of the corpus as rows of tiles, which move from beat to beat."""
