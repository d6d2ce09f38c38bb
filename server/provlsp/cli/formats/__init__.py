"""The results of a check for a terminal."""
