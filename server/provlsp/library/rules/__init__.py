"""The library rules: pure functions from parsed files to findings."""
