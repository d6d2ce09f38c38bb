"""Capturing a claim: from its page to a receipt, a snapshot and a row."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from provlsp.core.files import Files, shown
from provlsp.core.findings import Edit, NewFile
from provlsp.core.wording import clipped, quoted
from provlsp.library.actions import capture as capturing
from provlsp.library.actions.passage import Mend, NotCapturedError
from provlsp.library.model.layout import LibraryFiles, LibraryPaths
from provlsp.operations.base import Host, Operation, Question
from provlsp.operations.libraries import one_library
from provlsp.sources.reader import SourceReader

_MAX_BUTTONS = 6


@dataclass(frozen=True)
class Claim:
    """What is left out is taken from the claim's row or receipt."""

    id: str
    url: str | None = None
    quote: str | None = None
    statement: str | None = None
    domain: str | None = None
    published: str | None = None
    candidate: int | None = None
    force: bool = False
    snapshot: bool = True
    from_file: str | None = None


@dataclass(frozen=True)
class Params(Claim):
    library: str = "."


@dataclass(frozen=True)
class Captured:
    """Nothing was written unless the outcome is "captured".

    `needs` names the parameters that are lacking. `passages` are the candidates, or the page's nearest passage.
    """

    id: str
    outcome: Literal["captured", "not-captured", "ambiguous", "lacking", "declined"]
    message: str
    needs: Sequence[str] = ()
    passages: Sequence[str] = ()
    url: str | None = None
    visit: capturing.Visit | None = None
    excerpt: str | None = None
    warning: str = ""
    written: Sequence[str] = ()
    #: In a PDF: the excerpt's first page, and words such as "pages 2-3".
    page: int | None = None
    pages: str = ""
    #: Where it was not captured: the parameter that another try should change.
    mend: Mend | None = None

    @property
    def ok(self) -> bool:
        return self.outcome == "captured"

    def summary(self) -> str:
        if self.outcome != "not-captured":
            return self.message
        nearest = "".join(f" Nearest passage: {quoted(passage, 300)}" for passage in self.passages)
        return f"{self.message} Nothing was written.{nearest}"

    def to_json(self) -> dict[str, Any]:
        return {
            "version": 1,
            "id": self.id,
            "outcome": self.outcome,
            "message": self.message,
            "url": self.url,
            "fetched_at": self.visit and self.visit.fetched_at,
            "result": self.visit and self.visit.result,
            "excerpt": self.excerpt,
            "page": self.page,
            "nearest": self.passages[0] if self.passages and self.outcome == "not-captured" else None,
            "candidates": list(self.passages) if self.outcome == "ambiguous" else [],
            "needs": list(self.needs),
            "written": [shown(path) for path in self.written],
        }


class Visits:
    """Each page once, however many claims quote it."""

    def __init__(self, reader: SourceReader) -> None:
        self._reader = reader
        self._visits: dict[str, asyncio.Task[capturing.Visit]] = {}

    async def to(self, url: str) -> capturing.Visit:
        if url not in self._visits:
            self._visits[url] = asyncio.create_task(capturing.fetch_page(url, reader=self._reader))
        return await self._visits[url]


class Capturing:
    """One claim's two steps. Each gives a `Captured` where the capture ends."""

    def __init__(self, claim: Claim, layout: LibraryPaths, host: Host) -> None:
        self._claim, self._layout, self._host = claim, layout, host
        self._request = capturing.Request(*(getattr(claim, name) for name in capturing.Request._fields))
        self._url: str | None = None

    async def read(self, before: LibraryFiles, visits: Visits) -> capturing.Visit | Captured:
        host, saved = self._host, self._claim.from_file
        try:
            self._url = url = capturing.completed(before, self._request).url or ""
            return capturing.saved_page(host.path(saved)) if saved else await visits.to(url)
        except capturing.LackingError as error:
            if error.needs != ["force"] or not host.prompts:
                return self._failure(error)
            if await host.ask(Question(f"{error} Replace its evidence with a new capture?", ["Replace"])) is None:
                return Captured(self._claim.id, "declined", "The receipt was left as it is.")
            self._request = self._request._replace(force=True)
            return await self.read(before, visits)
        except NotCapturedError as error:
            return self._failure(error)

    async def write(self, before: LibraryFiles, visit: capturing.Visit) -> Captured:
        claim_id, plans = self._claim.id, list[capturing.Capture]()

        def plan(files: Files) -> Sequence[Edit | NewFile]:
            plans.append(capturing.plan(before, LibraryFiles(self._layout, files), self._request, visit))
            return plans[0].changes

        try:
            written = await self._host.apply(f"Capture {claim_id}", self._layout.folder, plan)
        except capturing.LackingError as error:
            return self._failure(error)
        except NotCapturedError as error:
            if (chosen := await self._choice_among(error)) is None:
                return self._failure(error)
            self._request = self._request._replace(candidate=chosen + 1)
            return await self.write(before, visit)
        excerpt, warning = plans[0].excerpt, plans[0].warning
        page, pages = capturing.place_of(excerpt, visit)
        message = f"Captured {claim_id}{pages and f' from {pages}'}: {quoted(excerpt, 120)} {warning}".rstrip()
        done = Captured(claim_id, "captured", message, page=page, pages=pages)
        return replace(done, url=self._url, visit=visit, excerpt=excerpt, warning=warning, written=written)

    async def _choice_among(self, error: NotCapturedError) -> int | None:
        if not (self._host.prompts and error.is_ambiguous and len(error.passages) <= _MAX_BUTTONS):
            return None
        buttons = [f"{number}. {clipped(passage, 90)}" for number, passage in enumerate(error.passages, 1)]
        return await self._host.ask(Question("The words stand in several passages. Which is meant?", buttons))

    def _failure(self, error: capturing.LackingError | NotCapturedError) -> Captured:
        if isinstance(error, capturing.LackingError):
            return Captured(self._claim.id, "lacking", str(error), needs=error.needs)
        failure = Captured(
            self._claim.id, "not-captured", str(error), passages=error.passages, url=self._url, mend=error.mend
        )
        return replace(failure, outcome="ambiguous") if error.is_ambiguous else failure


async def run(params: Params, host: Host) -> Captured:
    layout = one_library(params.library, host).layout
    context = host.context(layout.folder)
    before, steps = LibraryFiles(layout, context.files), Capturing(params, layout, host)
    host.progress(0, 1, params.id)
    async with host.reader(context.settings) as reader:
        visit = await steps.read(before, Visits(reader))
    return visit if isinstance(visit, Captured) else await steps.write(before, visit)


OPERATION = Operation("capture", "Capturing a receipt", Params, frozenset({"network", "writes"}), run)
