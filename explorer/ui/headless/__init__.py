"""The real window, driven without a user: screenshots and the self-test."""
