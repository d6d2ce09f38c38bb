"""From a page and a few of its words to a receipt, a snapshot and a row."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from provlsp import __version__
from provlsp.core import remedies
from provlsp.core.clock import utc_time
from provlsp.core.errors import UserError
from provlsp.core.files import Unreadable, shown
from provlsp.core.findings import Edit, NewFile
from provlsp.core.text import TextFile
from provlsp.core.wording import listed, quoted
from provlsp.library.actions.passage import NotCapturedError, as_excerpt, cut_passage, with_date
from provlsp.library.model import snapshots
from provlsp.library.model.columns import COLUMNS
from provlsp.library.model.drafts import add_row, set_cell
from provlsp.library.model.fetch_results import RETRACTION_REMARK
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import Claim, is_safe_id
from provlsp.library.model.receipt import MIN_EXCERPT, Receipt, indented, visible
from provlsp.library.rules.rows import is_valid_url
from provlsp.match import pages
from provlsp.match.prepared import SearchText
from provlsp.page.challenge import is_challenge_text
from provlsp.page.excerpt import find_excerpt
from provlsp.page.paywall import detect_paywall
from provlsp.page.read import Page
from provlsp.sources.judging import judge
from provlsp.sources.reading import Obstacle, Provenance, SourceRequest

if TYPE_CHECKING:
    from provlsp.sources.reader import SourceReader

_SAVE_IT = f"Save the page from a browser, and {remedies.CAPTURE_SAVED}."
# An excerpt that grows by more than this to reach a date holds much of the page.
_FAR = 2000


class Request(NamedTuple):
    """What the user gave. None is taken from the row or the receipt where they have it."""

    id: str
    url: str | None = None
    quote: str | None = None
    statement: str | None = None
    domain: str | None = None
    published: str | None = None
    candidate: int | None = None
    force: bool = False
    snapshot: bool = True


class LackingError(UserError):
    """`needs` names the parts of the request that must be given."""

    def __init__(self, message: str, needs: list[str]) -> None:
        super().__init__(message)
        self.needs = needs


class Visit(NamedTuple):
    """A page, with the true time, tool and result of getting it. `stand_in` says why it may not be whole."""

    page: Page
    fetched_at: str
    tool: str
    result: str
    stand_in: str | None = None


class Capture(NamedTuple):
    """`changes` end with the ledger's, so that a row never comes before its receipt."""

    changes: list[Edit | NewFile]
    excerpt: str
    warning: str


def completed(shelf: LibraryFiles, request: Request) -> Request:
    """The request with what the files supply. Raises before anything is fetched if it cannot be carried out."""
    claim, receipt = _row_and_receipt(shelf, request.id)
    typed = receipt.excerpt if receipt else ""
    given = {
        name: " ".join((getattr(request, name) or "").split()) for name in ("url", "statement", "domain", "published")
    }
    values = {name: value or (getattr(claim, name) if claim else None) or None for name, value in given.items()}
    values["url"] = values["url"] or (receipt.values.get("url") if receipt else None) or None
    if (values["published"] or "unknown").lower() == "unknown":
        values["published"] = "unknown"
    quote = (request.quote or "").strip() or typed
    if needs := [name for name, value in {**values, "quote": quote}.items() if not value]:
        raise LackingError(f"To capture {request.id}, give {listed(f'its {name}' for name in needs)}.", needs)
    if not is_valid_url(values["url"] or ""):
        raise LackingError(f"{quoted(values['url'] or '')} is not a web address. Give an http or https URL.", ["url"])
    has_evidence = receipt and any(receipt.values.get(name) for name in ("fetched_at", "tool", "result", "snapshot"))
    # Words typed into a scaffold are only a way to name the passage; a whole excerpt is somebody's work.
    has_other_excerpt = receipt and receipt.excerpt_length >= MIN_EXCERPT and visible(typed) != visible(quote)
    if (has_evidence or has_other_excerpt) and not request.force:
        raise LackingError(f"{shown(shelf.layout.receipt(request.id))} is already filled in.", ["force"])
    return request._replace(
        quote=quote,
        url=values["url"],
        statement=values["statement"],
        domain=values["domain"],
        published=values["published"],
    )


def _row_and_receipt(shelf: LibraryFiles, claim_id: str) -> tuple[Claim | None, Receipt | None]:
    if not is_safe_id(claim_id):
        raise LackingError(
            f"{quoted(claim_id)} is no claim ID. Write CLAIM-, then ASCII letters, digits, - or _.", ["id"]
        )
    ledger, receipt = shelf.require_ledger(), shelf.receipt(claim_id)
    rows = [claim for claim in ledger.claims if claim.id.lower() == claim_id.lower()]
    faulty = [row.line for row in ledger.broken if (row.id or "").lower() == claim_id.lower()]
    faulty += [row.line for row in rows if len(rows) > 1 or len(row.table.index) < len(COLUMNS)]
    if faulty:
        place = f"{shown(ledger.source.path)}:{faulty[-1].location.line_number}"
        raise UserError(
            f"{place}: the row of {claim_id} is broken or doubled. Mend what {remedies.CHECK} reports first."
        )
    if isinstance(receipt, Unreadable):
        raise receipt.error()
    names = shelf.receipt_names
    spellings = [row.id for row in rows] + [name[:-3] for name in ({} if isinstance(names, Unreadable) else names)]
    if other := next((each for each in spellings if each != claim_id and each.lower() == claim_id.lower()), None):
        raise UserError(f"{other} exists, and differs from {claim_id} only in case. Use that ID, or another.")
    return (rows[0] if rows else None), receipt


async def fetch_page(
    url: str, *, allow_private_network: bool = False, contact: str | None = None, reader: SourceReader | None = None
) -> Visit:
    from provlsp.sources.reader import reader_or_new

    async with reader_or_new(reader, allow_private_network=allow_private_network, contact=contact) as sources:
        reading = await sources.read(SourceRequest(url, archive="mention"))
    how = reading.how
    if reading.page is None:
        advice = f" {_SAVE_IT}" if how.obstacle and how.obstacle.outcome == "blocked" else ""
        raise NotCapturedError(
            f"Could not fetch {url}: {how.hindrance}.{advice}", mend="from_file" if advice else "url"
        )
    remarks = "; ".join(filter(None, [f"redirected to {how.final_url}" * bool(reading.redirects), how.note]))
    return _visit(
        reading.page, how, f"provlsp {__version__}", f"{how.status} ({remarks})" if remarks else str(how.status)
    )


def saved_page(path: str) -> Visit:
    from provlsp.sources.saved import read_file

    reading = read_file(path)
    if reading.page is None:
        why = reading.how.hindrance
        raise NotCapturedError(
            f"{shown(path)} is not the page: {why}. Save it again once the page has loaded.", mend="from_file"
        )
    name = visible(os.path.basename(path)).encode(errors="replace").decode()
    modified = utc_time(os.stat(path).st_mtime)
    by_ocr = "; read by OCR" * (reading.how.via == "ocr")
    result = f"saved by the user, not fetched by provlsp (file {name}, last changed {modified}{by_ocr})"
    return _visit(reading.page, reading.how, f"provlsp {__version__} --from-file", result)


def _visit(page: Page, how: Provenance, tool: str, result: str) -> Visit:
    result += f"; {RETRACTION_REMARK}{visible(how.retraction)}" if how.retraction else ""
    return Visit(page, how.fetched_at, tool, result, how.hindrance or None)


def plan(before: LibraryFiles, shelf: LibraryFiles, asked: Request, visit: Visit) -> Capture:
    """The changes to the files as they are now. What was typed since `before` the fetch is never overwritten."""
    request = completed(shelf, asked)
    claim, receipt = _row_and_receipt(shelf, request.id)
    texts = [each.source.text if each else None for each in (receipt, _row_and_receipt(before, request.id)[1])]
    if texts[0] != texts[1] or completed(before, asked).url != request.url:
        raise UserError(f"{request.id} was edited during the fetch, so nothing was changed. Capture it again.")
    if visit.page.uncheckable and visit.page.uncheckable.cause == "error-page":
        raise NotCapturedError(
            "This is an error page, although no error status came with it. Check the URL.", mend="url"
        )
    page = SearchText(snapshots.stored_text(visit.page.text))
    excerpt = _excerpt(page, request, visit)
    fields = {"url": request.url, "fetched_at": visit.fetched_at, "tool": visit.tool, "result": visit.result}
    fields["published"] = request.published
    changes: list[Edit | NewFile] = []
    if request.snapshot:
        fields["snapshot"] = f"sha256:{snapshots.digest_of(page.text)}"
        changes += _stored(shelf, page.text)
    text = "".join(f"{name}: {value}\n" for name, value in fields.items()) + f"excerpt: |\n{indented(excerpt)}"
    # What will be read back is what must be on the page.
    if not find_excerpt(page, Receipt(TextFile("", text)).excerpt).passed:
        raise NotCapturedError(
            "This passage cannot be stored so that it is found again. Quote a little more or less.", [excerpt]
        )
    if receipt is None:
        changes.append(NewFile(shelf.layout.receipt(request.id), text))
    else:
        # Unindented text under `excerpt:` may be a note, unless it is this very passage.
        is_old_passage = not receipt.is_unindented or visible(receipt.excerpt).casefold() in visible(excerpt).casefold()
        changes.append(_refilled(receipt, text, drop_block=is_old_passage))
    row = {name: getattr(request, name) for name in ("domain", "statement", "url", "published")}
    row |= {"accessed": visit.fetched_at[:10], "status": "OPENED"}
    if claim is None:
        changes.append(add_row(shelf.require_ledger(), {**row, "id": request.id, "dependents": "none"}))
    else:
        changes += [set_cell(claim, key, value) for key, value in row.items() if getattr(claim, key) != value]
    is_stretched = request.published != "unknown" and len(excerpt) - len(request.quote or "") > _FAR
    advice = f"It runs to {len(excerpt):,} characters to reach the date. With the date unknown, it would be short."
    warnings = [advice * is_stretched, "The page says that it is retracted." * (RETRACTION_REMARK in visit.result)]
    return Capture(changes, excerpt, " ".join(filter(None, warnings)))


def place_of(excerpt: str, visit: Visit) -> tuple[int | None, str]:
    """The page of a PDF on which a captured excerpt starts, and words for its pages."""
    text = visit.page.text
    span = find_excerpt(SearchText(text), excerpt).span if "\f" in text else None
    return span and pages.page_at(text, span[0]), pages.shown(text, span)


def _excerpt(page: SearchText, request: Request, visit: Visit) -> str:
    read = visit.page
    try:
        span = cut_passage(page, request.quote or "", request.candidate)
    except NotCapturedError as error:
        why = visit.stand_in or (read.uncheckable.message if read.uncheckable else read.paywall())
        how, quote = Provenance(obstacle=Obstacle("partial", why) if why else None), request.quote or ""
        if not error.is_ambiguous and (obstacle := judge(how, quote, find_excerpt(page, quote)).obstacle):
            # A browser saves a scan or a damaged file as it is.
            advice = f" {_SAVE_IT}" if read.kind == "html" else ""
            raise NotCapturedError(
                f"The quote could not be looked for: {obstacle.message}.{advice}",
                mend="from_file" if advice else "quote",
            ) from None
        raise
    if request.published and request.published != "unknown":
        (start, end), span = span, with_date(page, span, request.published)
        if not request.snapshot and (span[1] - span[0]) - (end - start) > _FAR:
            raise NotCapturedError(
                "The date is so far from the quote that much of the page would be stored. Give it as unknown.",
                mend="published",
            )
    excerpt = as_excerpt(page, span)
    if is_challenge_text(excerpt):
        raise NotCapturedError(
            "The passage is a bot check or an access-denied notice, not the source.", [excerpt], mend="from_file"
        )
    if read.paywall() and detect_paywall("", excerpt):
        raise NotCapturedError(
            "The passage holds the words of a paywall. Quote only the source's own.", [excerpt], mend="from_file"
        )
    return excerpt


def _stored(shelf: LibraryFiles, text: str) -> Iterator[Edit | NewFile]:
    digest = snapshots.digest_of(text)
    existing = shelf.snapshot(digest)
    if isinstance(existing, Unreadable):
        raise existing.error()
    if existing is None:
        yield NewFile(shelf.layout.snapshot(digest), text)
    elif existing.derive(snapshots.read_snapshot).digest != digest:
        yield Edit(existing.at(0, len(existing.text)), text)


def _refilled(receipt: Receipt, fields: str, *, drop_block: bool) -> Edit:
    """The new fields where the old ones began. Every other line stays."""
    source, old = receipt.source, receipt.fields()
    kept, done = [], 0
    for field in old:
        last = (
            max(field.label.start, receipt.block[1])
            if drop_block and field == receipt.field("excerpt")
            else field.label.start
        )
        kept.append(source.text[done : field.label.start])
        done = source.line(source.position(last)[0] + 1).start
    before, *others = [*kept, source.text[done:]]
    after = "".join(others)
    # An indented line straight after the new block would be read as more of the excerpt.
    if after.strip() and after.lstrip("\r\n")[0].isspace():
        before, after = before + after, ""
    if before and before[-1] not in "\r\n":
        before += source.newline
    return Edit(source.at(0, len(source.text)), before + fields.replace("\n", source.newline) + after)
