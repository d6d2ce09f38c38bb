"""What commands do with a library."""
