"""Getting a source, and judging a quotation in it."""
