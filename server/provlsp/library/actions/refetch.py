"""Is each excerpt still on its live page? This changes no evidence."""

from __future__ import annotations

import asyncio
import hashlib
import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple

from provlsp.core.errors import UserError
from provlsp.core.files import Unreadable
from provlsp.core.wording import closest, counted, listed
from provlsp.library.model.dependents import Citing, dependents_of
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.receipt import MIN_EXCERPT, Receipt
from provlsp.library.rules.drift import url_differences
from provlsp.library.rules.rows import is_valid_url
from provlsp.library.rules.snapshots import what_differs
from provlsp.match.pages import page_at
from provlsp.match.prepared import SearchText
from provlsp.match.result import Caveat, Comparison
from provlsp.page.excerpt import find_excerpt, misleading
from provlsp.sources.judging import judge
from provlsp.sources.reader import SourceReader, reader_or_new
from provlsp.sources.reading import OUT_OF_MEMORY, Provenance, Reading, SourceRequest

OutcomeName = Literal["found", "changed", "absent", "blocked", "unreachable", "not-checkable"]
OUTCOMES: tuple[OutcomeName, ...] = ("changed", "absent", "blocked", "unreachable", "not-checkable", "found")
_OF_SOURCE: dict[str, OutcomeName] = {
    "gone": "unreachable",
    "unreachable": "unreachable",
    "blocked": "blocked",
    "not-checkable": "not-checkable",
}
_UNKNOWN = "(cannot be read)"
_TOO_SHORT_TO_MATTER = 20


class Target(NamedTuple):
    """`obstacle` says why there is nothing to look for. `dependents` is empty where nothing relies on the claim."""

    id: str
    ledger: str
    url: str = ""
    dependents: str = ""
    receipt: Receipt | None = None
    obstacle: str = ""
    is_lead: bool = False

    @property
    def has_drifted(self) -> bool:
        return self.receipt is not None and self.receipt.values.get("url") != self.url


class Refetched(NamedTuple):
    """`comparison` is None where the page was not read: that outcome says nothing about the excerpt."""

    target: Target
    outcome: OutcomeName
    detail: str
    comparison: Comparison | None = None
    final_url: str | None = None
    fetched_at: str | None = None

    @property
    def how(self) -> Provenance | None:
        """None where nothing was fetched."""
        return None

    @property
    def page(self) -> int | None:
        """The page of a PDF on which the passage starts."""
        return None

    @property
    def caveat(self) -> Caveat | None:
        """Why the excerpt misleads, although its words are on the page."""
        return None

    @property
    def notes(self) -> list[str]:
        notes = [f"the excerpt misleads: {self.caveat.message}"] if self.caveat and self.outcome == "found" else []
        notes += self.comparison.notes if self.comparison else ()
        notes += [f'the ellipsis leaves out "{text}"' for text in self.comparison.omitted] if self.comparison else []
        if self.how and self.how.note:
            notes.append(self.how.note)
        if self.how and self.how.retraction:
            notes.append(f'the page says that it is retracted: "{self.how.retraction}"')
        if self.target.has_drifted:
            notes.append("the receipt gives another URL than the row, whose URL was used")
        if self.final_url and self.final_url != self.target.url:
            is_other = url_differences(self.target.url, self.final_url) is None
            notes.append(f"redirected to {'another page, ' * is_other}{self.final_url}")
        if self.outcome == "found" and self.target.receipt and self.target.receipt.excerpt_length < MIN_EXCERPT:
            notes.append(f"the excerpt has under {MIN_EXCERPT} characters, so finding it shows little")
        return notes


class _Fetched(Refetched):
    """A result with its provenance, for which the released tuple has no room."""

    how: Provenance | None = None
    page: int | None = None
    caveat: Caveat | None = None


def targets_in(shelf: LibraryFiles, citing: Citing | None = None) -> list[Target]:
    ledger, path = shelf.require_ledger(), shelf.layout.ledger
    targets = []
    for claim in ledger.claims:
        found = shelf.receipt(claim.id)
        receipt = found if isinstance(found, Receipt) and found.values.get("excerpt") else None
        dependents = _UNKNOWN if claim.dependents is None else dependents_of(claim, citing or {})
        url = claim.url or ""
        targets.append(Target(claim.id, path, url, dependents, receipt, _obstacle(url, found), claim.is_unverified))
    for row in ledger.broken:
        if row.fault != "blank":
            name = row.id or f"line {row.line.location.line_number}"
            targets.append(Target(name, path, dependents=_UNKNOWN, obstacle="its row cannot be read"))
    return targets


def _obstacle(url: str, receipt: Receipt | Unreadable | None) -> str:
    if receipt is None:
        return "it has no receipt"
    if isinstance(receipt, Unreadable):
        return f"its receipt {receipt.reason.partition('. ')[0]}"
    if receipt.excerpt_length < _TOO_SHORT_TO_MATTER:
        return "its excerpt is too short to show anything" if receipt.excerpt_length else "its receipt has no excerpt"
    if sum(field.name == "excerpt" for field in receipt.fields()) > 1:
        return "its receipt has more than one excerpt"
    return "" if is_valid_url(url) else "its URL is not valid"


def select_all(targets: Sequence[Target]) -> list[Target]:
    """A lead without an excerpt never claimed that anything is on its page."""
    chosen = [target for target in targets if target.receipt or not target.is_lead]
    if not chosen:
        raise UserError("The ledger has no OPENED claim, so there is nothing to re-fetch.")
    return chosen


def select_named(targets: Sequence[Target], ids: Collection[str]) -> list[Target]:
    known = {target.id for target in targets}
    if not ids:
        raise UserError("No claim ID was given. Name one or more.")
    if unknown := [each for each in ids if each not in known]:
        meant = closest(unknown[0], known)
        raise UserError(
            f"The ledger has no {listed(unknown, 'or')}. {f'Did you mean {meant}?' if meant else 'Check the ID.'}"
        )
    return [target for target in targets if target.id in ids]


def select_sample(targets: Sequence[Target], seed: int) -> list[Target]:
    """Three acted-on claims or a fifth of them, whichever is more, on as many different pages as there are.

    They are ranked by a hash, so that a seed gives the same sample in every version and whatever the order of rows.
    """
    # A row whose dependents cannot be read may be acted on, so it is never left to chance.
    unknown = [target for target in targets if target.dependents == _UNKNOWN]
    acted_on = [target for target in targets if target.dependents and target.dependents != _UNKNOWN]
    if not acted_on and not unknown:
        raise UserError("No claim has dependents, so there is no review sample. Re-fetch all claims instead.")
    ranked = sorted(
        acted_on, key=lambda target: hashlib.sha256(f"{seed}:{target.id}".encode(errors="replace")).digest()
    )
    seen: Counter[str] = Counter()
    turns: list[tuple[int, int, Target]] = []
    for target in ranked:
        seen[target.url] += 1
        turns.append((seen[target.url], len(turns), target))
    chosen = {id(turn[2]) for turn in sorted(turns)[: max(3, math.ceil(len(acted_on) / 5))]}
    return [target for target in acted_on if id(target) in chosen] + unknown


async def refetch(
    targets: Sequence[Target],
    progress: Callable[[int, int, str], None],
    *,
    allow_private_network: bool = False,
    contact: str | None = None,
    reader: SourceReader | None = None,
) -> list[Refetched]:
    results = {
        index: Refetched(target, "not-checkable", target.obstacle)
        for index, target in enumerate(targets)
        if target.obstacle
    }
    pages: dict[str, list[int]] = {}
    for index in range(len(targets)):
        if index not in results:
            pages.setdefault(targets[index].url, []).append(index)

    async def visit(url: str, indexes: list[int]) -> None:
        sought = [targets[index] for index in indexes]
        reading = await sources.read(
            SourceRequest(url, archive="mention"),
            enough=lambda shell: all(result.comparison for result in _judged(shell, sought)),
        )
        try:
            judged = await asyncio.to_thread(_judged, reading, sought)
        except MemoryError:
            judged = _judged(Reading(reading.how).hindered_by(OUT_OF_MEMORY), sought)
        results.update(zip(indexes, judged, strict=True))
        progress(len(results), len(targets), judged[-1].target.id)

    progress(len(results), len(targets), "")
    async with reader_or_new(reader, allow_private_network=allow_private_network, contact=contact) as sources:
        await asyncio.gather(*(visit(url, indexes) for url, indexes in pages.items()))
    return [results[index] for index in range(len(targets))]


def _judged(reading: Reading, targets: list[Target]) -> list[Refetched]:
    page, how = SearchText(reading.text), reading.how
    results: list[Refetched] = []
    for target in targets:
        outcome, detail, comparison = _look_for(target, page, how)
        caveat = misleading(page, target.receipt.excerpt, comparison) if target.receipt and comparison else None
        if caveat and caveat.kind == "struck":  # the page has taken these words back
            outcome, detail = "changed", caveat.message
        result = _Fetched(target, outcome, detail, comparison, how.final_url, how.fetched_at)
        result.how, result.caveat = how, caveat
        if result.comparison and result.comparison.is_near and result.comparison.span:
            result.page = page_at(page.text, result.comparison.span[0])
        results.append(result)
    return results


def _look_for(target: Target, page: SearchText, how: Provenance) -> tuple[OutcomeName, str, Comparison | None]:
    excerpt = target.receipt.excerpt if target.receipt else ""
    outcome, comparison, obstacle = judge(how, excerpt, find_excerpt(page, excerpt))
    if obstacle:
        return _OF_SOURCE[obstacle.outcome], how._replace(obstacle=obstacle).hindrance, None
    if outcome == "found":
        return "found", "the excerpt is on the page", comparison
    if outcome == "altered":
        return "changed", what_differs(comparison), comparison
    return "absent", "the page has no passage like the excerpt", comparison


def totals(results: Sequence[Refetched]) -> str:
    counts = Counter(result.outcome for result in results)
    parts = [f"{counts[name]:,} {name}" for name in ("found", *OUTCOMES[:-1]) if counts[name] or name == "found"]
    return f"{counted(len(results), 'claim')}: {', '.join(parts)}."
