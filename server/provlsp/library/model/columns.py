"""The columns of a claim table."""

import re

COLUMNS = {
    "id": "Claim ID",
    "domain": "Domain",
    "statement": "Statement",
    "url": "URL",
    "published": "Published",
    "accessed": "Accessed",
    "status": "Status",
    "dependents": "Dependents",
}
_KEYS = {title.replace(" ", "").lower(): key for key, title in COLUMNS.items()}


def column_key(title: str) -> str | None:
    """Which column a header cell names, whatever its case, spacing and markup."""
    if len(title) > 80:
        return None
    letters = title.replace(" ", "")
    if not letters.isalpha():
        letters = re.sub(r"\]\(.*\)|</?\w+ ?/?>|&#?\w+;|[\W_]", "", title)
    return _KEYS.get(letters.lower())
