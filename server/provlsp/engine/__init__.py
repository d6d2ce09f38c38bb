"""Finds projects, reads settings, checks and applies fixes, for the command line and the server alike."""
