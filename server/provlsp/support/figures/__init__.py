"""Numbers and dates: reading them, and whether a source bears them out."""
