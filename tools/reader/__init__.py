"""The programs that make the two files by which ``ask`` reads a question."""
