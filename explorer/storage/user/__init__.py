"""What is kept in the user's own folders: preferences, lesson records, drafts and logs."""
