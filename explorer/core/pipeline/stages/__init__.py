"""The normalizers and splitters that published tokenizer files name."""
