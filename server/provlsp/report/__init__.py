"""The self-contained HTML evidence report."""
