"""What a reader should know about a retrieval, apart from its verdict."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from provlsp.core.wording import clipped, quoted
from provlsp.refs.manifest.mojibake import find_damage
from provlsp.refs.providers.jsonpath import value_at
from provlsp.refs.records.judging import RETRACTED_TITLE
from provlsp.refs.records.models import Record, TextChange

_WITHDRAWALS = ("retraction", "partial_retraction", "withdrawal", "removal")
_MOST_ALIGNED_WORDS = 30_000
_MOST_HUNKS = 10
_CONTEXT_WORDS = 3


def _updates(data: Any) -> Iterator[tuple[str, str]]:
    """Crossref's notices on a work, known by the answer's shape so that any provider for it gets them."""
    updates = value_at(data, "message.updated-by")
    for update in updates if isinstance(updates, list) else ():
        kind, doi = str(value_at(update, "type")).lower().replace("-", "_"), value_at(update, "DOI")
        date = str(value_at(update, "updated.date-time") or "")[:10]
        said = kind.replace("_", " ") + (f" of {date}" if date else "") + (f" (doi:{doi})" if doi else "")
        yield kind, clipped(said.encode(errors="replace").decode(), 200)


def retractions_in(data: Any) -> list[str]:
    found = list(dict.fromkeys(said for kind, said in _updates(data) if kind in _WITHDRAWALS))
    is_titled = value_at(data, "message.DOI") and RETRACTED_TITLE.match(str(value_at(data, "message.title[0]")))
    return found or (["its title says so"] if is_titled else [])


def notices_on(record: Record, data: Any) -> list[str]:
    notices = [f"Crossref lists an update: {said}." for kind, said in _updates(data) if kind not in _WITHDRAWALS]
    if value_at(data, "type") == "disambiguation":
        notices.append("This is a disambiguation page, not an article.")
    for name in record.fields:
        if damage := find_damage(record.text(name)):
            notices.append(f"The field {quoted(name)} holds {quoted(damage.sample, 20)}, a sign of a wrong encoding.")
    return list(dict.fromkeys(notices))


def text_changes(earlier: Record, record: Record) -> list[TextChange]:
    """Only where both runs asked the same thing and got an answer."""
    asked = (earlier.source, earlier.locator, earlier.request or record.request)
    if asked != (record.source, record.locator, record.request):
        return []
    pairs = ((name, earlier.text(name), record.text(name)) for name in record.fields if name in earlier.fields)
    return [
        TextChange(field=name, since=earlier.fetched_utc, diff=_word_diff(was.split(), now.split()))
        for name, was, now in pairs
        if was.split() != now.split()
    ]


def _word_diff(was: list[str], now: list[str]) -> str:
    """The changed places in git's notation: [-removed-]{+added+}."""
    from rapidfuzz.distance import Levenshtein, Postfix, Prefix

    head = Prefix.similarity(was, now)
    tail = Postfix.similarity(was[head:], now[head:])
    old, new = was[head : len(was) - tail], now[head : len(now) - tail]
    hunks = [(0, len(old), 0, len(new))]
    if max(len(old), len(new)) <= _MOST_ALIGNED_WORDS:
        hunks = []
        for tag, start, end, new_start, new_end in Levenshtein.opcodes(old, new).as_list():
            if tag != "equal":
                joined = hunks.pop() if hunks and hunks[-1][1::2] == (start, new_start) else (start, 0, new_start, 0)
                hunks.append((joined[0], end, joined[2], new_end))
    shown = []
    for start, end, new_start, new_end in hunks[:_MOST_HUNKS]:
        removed, added = clipped(" ".join(old[start:end]), 200), clipped(" ".join(new[new_start:new_end]), 200)
        change = (f"[-{removed}-]" if removed else "") + (f"{{+{added}+}}" if added else "")
        before, after = was[max(head + start - _CONTEXT_WORDS, 0) : head + start], was[head + end :][:_CONTEXT_WORDS]
        shown.append(" ".join([*before, change, *after]))
    more = len(hunks) - len(shown)
    return " … ".join(shown) + (f" … and {more:,} more" if more else "")
