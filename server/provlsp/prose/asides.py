"""Which markers are no part of their sentence's words, and what goes with them when they are taken out."""

import re
from collections.abc import Sequence

from provlsp.core.patterns import lazy_regex
from provlsp.prose.blocks import MASK
from provlsp.prose.markers import DEBRIS, Candidate
from provlsp.prose.quote_marks import is_within, quoted_spans
from provlsp.prose.sentences import ASIDE
from provlsp.prose.words import Span

_LINK = "\x02"
_POINTER = lazy_regex(
    rf"(?i)[\[(^]*(?:\d{{1,3}}(?:[,–-] ?\d{{1,3}})*|(?:sources?|ref(?:erence)?|link|citation|pdf|doi|url|via|来源|出典)"
    rf"(?: ?\d+)?|{MASK}+|\d+†.*|sources?: .*|(?-i:[A-Z])[^,]{{1,60}}, (?:19|20)\d\d|[*†↗🔗]+)[\])]*"
)
_LEAD = r"(?i:see|also|e\.g\.|cf\.|sources?|via|from|per|at|and|in|ref|available|accessed|retrieved|et|al\.|pp?\.)"
_GROUP = lazy_regex(r"[(\[（][^()\[\]（）]{0,2000}[)\]）]")
_FILLER = lazy_regex(
    rf"(?:[\s,;:&|/.、，；：+{ASIDE}{_LINK}–-]|{_LEAD}(?!\w)|[A-Z][\w.'’-]*+|(?<=p\. )\d+|\d{{4}}\b|来源|出典)*+"
)
_SOURCE = r"(?i:\b(?:sources?|quelle|fuente)|来源|出典)[:：]"
_LED = lazy_regex(rf"{_SOURCE}\s{{0,3}}(?={ASIDE})")
_AFTER_A_STOP = lazy_regex(rf"(?:[.!?。！？][\"'”’»)」]*|[\"”»]\s*[—–]|{ASIDE}|{_SOURCE}|\|)[\s,;]*\Z")
# Pandoc's ^[note]. One that quotes somebody stays in the text, so that the quotation is checked.
_INLINE_NOTE = lazy_regex(
    r"\^\[(?:(?!(?:says|said|writes|wrote|states)[:,]? [\"“])[^\[\]\"“]"
    r"|[\"“][A-Z][^\"“”]{0,300}[\"”]|\[[^\[\]]{0,300}\]){1,2000}+\]"
)
_RUN = lazy_regex(rf"[^\S\n]*+\n?{ASIDE}++(?:[\s,;、]{{1,3}}{ASIDE}++)*+")


def with_asides(prose: str, markers: Sequence[Candidate]) -> str:
    """`prose` with `ASIDE` over the markers that stand apart, and over the brackets that hold nothing else."""
    chars = list(prose)
    quoted = quoted_spans(prose) if markers else []
    for marker in markers:
        if marker.kind != "name":
            label = prose[marker.start : marker.end]
            is_quoted = is_within(marker.start, quoted) and len(label) > 1 and not re.search(r"\d", label)
            is_words = marker.kind == "link" and (is_quoted or not _POINTER.fullmatch(label))
            chars[marker.start : marker.end] = (_LINK if is_words else ASIDE) * (marker.end - marker.start)
    text = DEBRIS.sub(lambda found: ASIDE * len(found[0]), "".join(chars))
    text = _INLINE_NOTE.sub(lambda found: ASIDE * len(found[0]), text)
    chars = list(_GROUP.sub(_emptied, text) if ASIDE in text or _LINK in text else text)
    for marker in markers:
        start, end = marker.start, marker.end
        if chars[start] == _LINK:
            before, after = "".join(chars[max(start - 12, 0) : start]), "".join(chars[end : end + 6])
            stands_apart = _stands_apart(prose[start:end], marker.names[0], before, after)
            chars[start:end] = ASIDE * (end - start) if stands_apart else prose[start:end]
    return _LED.sub(lambda found: ASIDE * len(found[0]), "".join(chars))


def _emptied(group: re.Match[str]) -> str:
    is_citation = (ASIDE in group[0] or _LINK in group[0]) and _FILLER.fullmatch(group[0][1:-1])
    return ASIDE * len(group[0]) if is_citation else group[0]


def _stands_apart(label: str, url: str, before: str, after: str) -> bool:
    """A link after the full stop may be a citation, or the first words of the next sentence."""
    is_last = re.match(rf"[.,;]?[ \t]*(?:\Z|\n\n|\||[{ASIDE}{_LINK}])", after)
    is_site = " " not in label and label.islower() and label in url.partition("//")[2].partition("/")[0]
    if not _AFTER_A_STOP.search(before):
        return bool(is_site and re.match(rf"[ \t]*(?:\Z|\n|\||[{ASIDE}{_LINK}])", after) and before.strip())
    if before.rstrip().endswith("|"):
        return bool(is_last and not before.startswith("|"))
    return bool(is_last or (is_site and not re.match(r"\s*[a-z'’]", after)) or re.match(r"\n\s*[A-Z]", after))


def aside_spans(prose: str, start: int, end: int) -> list[Span]:
    """What to take out of a stretch to leave its words: each run of markers, with the space before it."""
    spans, at = [], start
    while (first := prose.find(ASIDE, at, end)) >= 0:
        lead = at + len(prose[at:first].rstrip())
        run = _RUN.match(prose, first, end)
        at = run.end() if run else first + 1
        # Words on both sides keep a space between them, and a full stop on both sides is written once.
        is_between = prose[at : at + 1].isalnum() and at < end
        is_doubled = prose[at : at + 1] == "." and at < end and prose[max(lead - 1, 0) : lead] in (".", "!", "?")
        at += is_doubled
        spans.append((first if is_between else lead, at))
    return spans
