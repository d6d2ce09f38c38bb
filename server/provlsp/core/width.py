"""How many columns a text takes in a fixed-width font."""

from unicodedata import category, east_asian_width


def display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if category(c) in ("Mn", "Me", "Cf") else 2 if east_asian_width(c) in "WF" else 1 for c in text)
