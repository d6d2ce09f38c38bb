"""Manifests under `gate`: fetched anew, and compared with the base."""
