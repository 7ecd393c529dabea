"""The dialogs that open, import, save, export and download."""
