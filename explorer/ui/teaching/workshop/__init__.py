"""Making a workshop file from the live window."""
