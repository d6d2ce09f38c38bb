"""Packs in the editor."""
