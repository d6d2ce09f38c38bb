"""Weighing a sentence against its sources. Every result is an estimate."""
