"""Reading a library's files."""
