"""Keeps research evidence honest while it is written."""

__version__ = "0.1.0"
