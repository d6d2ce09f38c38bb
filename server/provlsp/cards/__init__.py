"""Research packs: source cards and their overrides."""
