"""Published tokenizers and embedding tables: knowing, fetching and loading them."""
