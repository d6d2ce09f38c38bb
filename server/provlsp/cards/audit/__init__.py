"""The audit of each card and its cached body."""
