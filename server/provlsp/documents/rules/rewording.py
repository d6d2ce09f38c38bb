"""Putting a source's words into a document, with as few edits as will do."""

from __future__ import annotations

import re
from functools import lru_cache

from provlsp.core.findings import Edit, Fix
from provlsp.prose.model import Format
from provlsp.prose.words import Words

_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


def as_written(text: str, format: Format) -> str:
    """On one line, as text, and with no mark that would close the quotation around it."""
    text = " ".join(text.split()).translate({ord('"'): "'", ord("“"): "‘", ord("”"): "’"})
    if format == "latex":
        return re.sub(r"[\\~^%&#_${}]", lambda found: _TEX.get(found[0], f"\\{found[0]}"), text)
    return re.sub(r"[\\`*\[\]<|]|(?<!\w)[_@]|_(?!\w)|&(?=#?\w+;)", r"\\\g<0>", text) if format == "markdown" else text


def reworded(title: str, words: Words, wording: str, format: Format) -> list[Fix]:
    """No fix where it would cut through markup or a marker."""
    changes = _changes(words.text, wording) if wording else ()
    if not changes or not all(words.is_plain(start, end) for start, end, _ in changes):
        return []
    return [Fix(title, [Edit(words.locate(start, end), as_written(new, format)) for start, end, new in changes])]


@lru_cache(maxsize=4096)
def _changes(old: str, new: str) -> tuple[tuple[int, int, str], ...]:
    """Each replaces whole words with whole words, so that no space is doubled or lost."""
    from difflib import SequenceMatcher

    ours, theirs = list(re.finditer(r"\S+", old)), new.split()
    runs: list[list[int]] = []
    matcher = SequenceMatcher(None, [word[0] for word in ours], theirs, autojunk=False)
    for tag, first, last, new_first, new_last in matcher.get_opcodes():
        if tag == "equal":
            continue
        # A word put in or taken out goes with a neighbour.
        back = tag != "replace" and first > 0
        ahead = tag != "replace" and not back
        run = [first - back, min(last + ahead, len(ours)), new_first - back, new_last + ahead]
        if runs and run[0] < runs[-1][1]:
            runs[-1][1::2] = run[1::2]
        else:
            runs.append(run)
    return tuple((ours[a].start(), ours[b - 1].end(), " ".join(theirs[c:d])) for a, b, c, d in runs if ours)
