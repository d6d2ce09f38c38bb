"""Comparing texts: profiles, the ladder, locating a quotation, word diffs. Pure."""
