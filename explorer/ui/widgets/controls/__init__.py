"""Controls that take a value, or show how work is going."""
