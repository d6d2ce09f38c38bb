"""Are the quoted words in the source?"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from provlsp.core.catalog import QUOTE_NOT_IN_SOURCE
from provlsp.core.findings import Finding, Rule
from provlsp.core.text import Location
from provlsp.core.wording import listed
from provlsp.documents.model.assessment import AssessedQuote, AssessedSource, Assessment, Match
from provlsp.documents.model.store import Store
from provlsp.documents.rules.passages import shown_in, under
from provlsp.documents.rules.remembering import Sources
from provlsp.documents.rules.rewording import reworded
from provlsp.documents.rules.sources import SOURCE_UNCHECKED
from provlsp.match.prepared import SearchText
from provlsp.match.result import Comparison, diff_line
from provlsp.page.excerpt import find_excerpt, misleading
from provlsp.prose.attribution import is_near_by_chance
from provlsp.prose.model import Format
from provlsp.sources.judging import judge

QUOTE_UNCONFIRMED = Rule(
    "quote-unconfirmed",
    "warning",
    "Words in quotation marks are not in the source, and may or may not be meant as its own.",
    "A reader may take them for a quotation. Plain scare quotes and titles are left alone.",
    'The scheme was "a gift to those who need it least" [2], where source 2 has nothing like it.',
    "Cite where the words come from, or drop the quotation marks.",
)
QUOTE_MISLEADING = Rule(
    "quote-misleading",
    "warning",
    "A quotation is in the source, but is cut so that it says something else.",
    "Each word can be right and the sense wrong: the cut leaves out a negation, a condition or part of a figure.",
    '"safe for lorries" where the source has "not safe for lorries".',
    "Quote the longer passage, or say in your own words what was left out.",
)
RULES = (QUOTE_UNCONFIRMED, QUOTE_MISLEADING)

_EDITORIAL = re.compile(r"[][…]|\.\.\.")
# A word, or one character of a script that has no spaces.
_NEIGHBOUR = r"(?:[!-\u0dff]{1,20}|\S)"
_RANKS = ("found", "changed", "unchecked", "absent")
_USE_WORDING = "Use the source's wording"


class Asked(NamedTuple):
    text: str
    sure: bool = True
    statement: str = ""


def match_of(store: Store, asked: Asked, sources: Sources) -> Match:
    """Words are absent only if every source was read whole: one that was not may hold them."""
    matches = []
    for index, source in enumerate(sources):
        matches.append(match := _match_in(store, asked, source, index))
        if match.outcome == "found" and not match.reason:
            return match
    return min(matches, key=_rank, default=Match("unchecked", reason="it has no source"))


def _rank(match: Match) -> tuple[int, float]:
    return _RANKS.index(match.outcome), -(match.comparison.similarity if match.comparison else 0)


def _match_in(store: Store, asked: Asked, source: AssessedSource, index: int) -> Match:
    how, obstacle = source.how, source.obstacle
    if not source.digest or how is None:
        return Match("unchecked", reason=obstacle.message if obstacle else f"{source.name} has not been read")
    text = store.text(source.digest)
    outcome, comparison, obstacle = judge(how, asked.text, find_excerpt(text.search, asked.text, editorial=True))
    is_chance = is_near_by_chance(asked.text, sure=asked.sure)
    if not comparison.is_near or comparison.span is None or (is_chance and not comparison.passed):
        obstacle = obstacle or how.obstacle
        return Match("unchecked", reason=obstacle.message) if obstacle else Match("absent")
    shown = shown_in(source, text.text, comparison.span)
    if obstacle:
        return Match("unchecked", index, comparison, shown, obstacle.message)
    if outcome == "altered":
        comparison, wording = _mended(asked.text, text.search, comparison)
        return Match("changed", index, comparison, shown, comparison.reason or "", wording)
    if caveat := misleading(text.search, asked.text, comparison, statement=asked.statement):
        shown = shown_in(source, text.text, caveat.span)
        return Match("changed" if caveat.alters else "found", index, comparison, shown, caveat.message, caveat.wording)
    return Match("found", index, comparison, shown)


def _mended(quote: str, page: SearchText, comparison: Comparison) -> tuple[Comparison, str]:
    """The differences that count, and the quotation without them. Honest brackets and gaps stay, if that passes."""
    own = tuple(each for each in comparison.differences if not _EDITORIAL.search(each.expected))
    if own and _EDITORIAL.search(quote):
        wording = quote
        for each in reversed(own):
            start, end = each.expected_span
            space = " " * (start == end)
            wording = f"{wording[:start]}{space}{each.source}{space}{wording[end:]}"
        if find_excerpt(page, wording := " ".join(wording.split()), editorial=True).passed:
            return comparison._replace(differences=own), wording
    wording = " ".join(comparison.nearest.split())
    # Closing punctuation is left to the writer's sentence.
    return comparison, wording if quote[-1:] in ".,;:" else wording.rstrip(".,;:")


def quotations(assessment: Assessment) -> Iterator[Finding]:
    for citation in assessment.citations:
        for quote in citation.quotes:
            if quote.outcome == "absent":
                yield _absent(quote, citation.id)
            elif quote.outcome == "changed" or quote.is_misleading:
                yield _differing(quote, citation.id, assessment.document.format)
            elif quote.outcome == "unchecked" and {source.outcome for source in quote.sources} == {"read"}:
                yield _undecided(quote, citation.id)


def _undecided(quote: AssessedQuote, subject: str) -> Finding:
    """No source has a finding that would tell of it."""
    match, location = quote.match, quote.quotation.location
    message = f"This quotation is unchecked: {match.reason.rstrip('.')}. Compare it with the source by eye."
    return SOURCE_UNCHECKED.at(
        location, message, subject, related=[under(match.shown, location)] if match.shown else []
    )


def _absent(quote: AssessedQuote, subject: str) -> Finding:
    names = [source.name for source in quote.sources]
    where = listed(names, "or") if len(names) <= 2 else f"any of its {len(names)} sources"
    if quote.quotation.sure:
        message = f"This quotation is not in {where}, and nothing there is like it. Cite where it comes from, or "
        return QUOTE_NOT_IN_SOURCE.at(quote.quotation.location, message + "drop the quotation marks.", subject)
    message = f"These words are not in {where}. If they are a quotation, cite where it comes from."
    return QUOTE_UNCONFIRMED.at(quote.quotation.location, message, subject)


def _differing(quote: AssessedQuote, subject: str, format: Format) -> Finding:
    match, location = quote.match, quote.quotation.location
    related = [under(match.shown, location)] if match.shown else []
    fixes = reworded(_USE_WORDING, quote.quotation.words, match.wording, format)
    if match.outcome == "found":
        message = f"This quotation may mislead, since {match.reason}."
        return QUOTE_MISLEADING.at(location, message, subject, fixes, related)
    what = match.reason or (match.comparison and diff_line(match.comparison)) or "its spacing or punctuation differs"
    message = f"The source words this differently: {what}."
    if unread := next((source for source in quote.sources if not source.digest), None):
        message += f" If it is from {unread.name} instead, that was not read."
    return QUOTE_NOT_IN_SOURCE.at(_differing_words(quote), message, subject, fixes, related)


def _differing_words(quote: AssessedQuote) -> Location:
    """From the first word that differs to the last; where some are left out, the words on either side."""
    comparison, text = quote.match.comparison, quote.text
    if not comparison or not comparison.differences:
        return quote.quotation.location
    start, end = comparison.differences[0].expected_span[0], comparison.differences[-1].expected_span[1]
    if not comparison.differences[0].expected and (before := re.search(rf"{_NEIGHBOUR}\s*$", text[:start])):
        start = before.start()
    if not comparison.differences[-1].expected and (after := re.match(rf"\s*{_NEIGHBOUR}", text[end:])):
        end += after.end()
    return quote.quotation.words.locate(start, end)
