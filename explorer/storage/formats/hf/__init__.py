"""The tokenizer files of Hugging Face."""
