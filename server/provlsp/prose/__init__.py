"""Markdown, LaTeX, BibTeX and DOCX as text with positions, and what that text cites."""
