"""The lesson under way, and what setting its scenes needs."""
