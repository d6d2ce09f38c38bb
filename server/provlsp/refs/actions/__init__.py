"""What commands do with a manifest."""
