"""Manifests in the editor."""
