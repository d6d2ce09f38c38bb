"""What commands do with a pack."""
