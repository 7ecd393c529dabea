"""The Encode workspace: any tokenizer on the shared text, and why it cuts where it does."""
