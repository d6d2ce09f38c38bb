"""Ordinary documents that cite sources."""
