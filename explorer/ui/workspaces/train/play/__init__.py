"""The learner's turn: predicting the next merge, and merging by hand."""
