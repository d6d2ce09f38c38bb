"""Libraries in the editor."""
