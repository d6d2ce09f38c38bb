"""Reading sources, and keeping them."""
