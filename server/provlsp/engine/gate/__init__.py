"""What `gate` does for every format: the base revision, renames, and the settings."""
