"""What a learner is asked and told, as data."""
