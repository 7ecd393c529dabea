"""The frame that the views of Compare and Embed share."""
