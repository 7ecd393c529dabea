"""The ruler: characters, bytes, tokens and ids, lined up and wrapped into lines."""
