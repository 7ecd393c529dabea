"""Which rule of the split cut two words apart."""
