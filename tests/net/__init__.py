"""Two robots that use the whole window by mouse and keys, each in a process of its own."""
