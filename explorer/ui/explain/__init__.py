"""The views that answer "why did it split there?" for any tokenizer."""
