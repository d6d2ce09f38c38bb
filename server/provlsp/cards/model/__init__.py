"""Reading a pack's files."""
