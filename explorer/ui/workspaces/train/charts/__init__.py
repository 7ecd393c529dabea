"""The ranked bars and the plots that every kind of run uses."""
