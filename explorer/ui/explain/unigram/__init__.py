"""The lattice of a word, and samples of its paths."""
