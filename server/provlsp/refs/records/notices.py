"""What a reader should know about a retrieval, apart from its verdict."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from provlsp.core.wording import clipped, quoted
from provlsp.refs.manifest.mojibake import find_damage
from provlsp.refs.providers.fields import LIST_JOINT
from provlsp.refs.providers.jsonpath import value_at
from provlsp.refs.records.grades import differing_grades
from provlsp.refs.records.models import Record, TextChange
from provlsp.sources.scholarly.catalogues import crossref, openalex
from provlsp.sources.scholarly.catalogues.replies import items
from provlsp.sources.scholarly.standing import described, standing, unlabelled
from provlsp.sources.scholarly.words import words_of
from provlsp.sources.scholarly.works import Notice

_MOST_ALIGNED_WORDS = 30_000
_MOST_HUNKS = 10
_CONTEXT_WORDS = 3


def _notices(data: Any, texts: Collection[str]) -> list[Notice]:
    """Crossref's and OpenAlex's, known by the answer's shape so that any provider for them gets them.

    Of a list, only the work whose title or DOI is among `texts` counts; without one, the first.
    """
    if value_at(data, "message.DOI") or value_at(data, "message.items"):
        works = [crossref.work(each) for each in items(data, "message", "items") or [data["message"]]]
    else:
        records = items(data, "results") or [data]
        works = [openalex.work(each) for each in records if value_at(each, "is_retracted") is not None]
    said = {words_of(unlabelled(text)[0]) for text in texts if len(text) < 1000} - {()} if works[1:] else set()
    named = [work for work in works if said & {*map(words_of, (work.title, work.doi, f"https://doi.org/{work.doi}"))}]
    return [notice for work in (named or works)[:1] for notice in work.notices]


def retractions_in(data: Any, texts: Collection[str] = ()) -> list[str]:
    """A manifest has no rule for doubts, and a partial retraction may take back the very passage that is cited."""
    state, notices = standing(_notices(data, texts))
    return [described(each) for each in notices if state == "retracted" or each.kind == "partial_retraction"]


def notices_on(record: Record, data: Any) -> list[str]:
    updates = [described(each) for each in _notices(data, [*map(record.text, record.fields)]) if not each.seen_in]
    notices = [f"Crossref lists an update: {said}." for said in updates if said not in record.retractions]
    if value_at(data, "type") == "disambiguation":
        notices.append("This is a disambiguation page, not an article.")
    if grades := differing_grades(record, "grade") or differing_grades(record, "gradeVerbatim"):
        notices.append(f"The graders differ: {grades}.")
    if record.source == "quran-tafsir" and (verses := record.text("verses").split(LIST_JOINT))[1:]:
        notices.append(f"This commentary covers the verses {verses[0]} to {verses[-1]}, and may speak of any of them.")
    for name in record.fields:
        if not record.is_printed(name) and (damage := find_damage(record.text(name))):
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
