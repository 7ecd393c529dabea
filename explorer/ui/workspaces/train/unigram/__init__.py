"""The step view of Unigram: each round estimates, ranks and prunes."""
