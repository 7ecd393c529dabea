"""What there is to say about a Unigram run."""
