"""The step views of a run that merges pairs: BPE and WordPiece."""
