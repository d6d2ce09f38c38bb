"""The rules for packs and proposals."""
