"""The dialog that shows how files will be read, before training on them."""
