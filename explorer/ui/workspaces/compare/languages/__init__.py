"""The Languages view: one meaning in many languages."""
