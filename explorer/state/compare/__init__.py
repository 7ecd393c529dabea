"""What the views of Compare share."""
