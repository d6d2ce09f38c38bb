"""Appending to a ledger: the whole file is written anew and renamed, so no reader ever sees half a line."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from provlsp.core.files import Unreadable, read_source
from provlsp.core.writing import Write


def appending(path: str, entries: Sequence[Mapping[str, Any]]) -> Write:
    """A ledger with a line added for each entry, in the plain UTF-8 that research-os needs."""
    lines = [json.dumps(entry, ensure_ascii=False, separators=(",", ":")) for entry in entries]
    source = read_source(path)
    if isinstance(source, Unreadable):
        if source.cause != "missing":
            raise source.error()
        return Write.creating(path, "".join(line + "\n" for line in lines))
    text, newline = source.text, "\r\n" if source.newline == "\r\n" else "\n"
    text = re.sub(r"\r(?!\n)", newline, text)
    if text and not text.endswith("\n"):
        text += newline
    return Write(path, (text + "".join(line + newline for line in lines)).encode(), source.encode(source.text))
