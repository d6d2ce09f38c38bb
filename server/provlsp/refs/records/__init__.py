"""What `verify` stored, and whether it still holds."""
