"""What is asked of the reader, and what comes back. Offline checks import this, so it imports next to nothing."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

if TYPE_CHECKING:
    from provlsp.page.read import Page

Route = Literal["http", "saved", "browser", "archive", "open-access"]
TextFrom = Literal["markup", "text-layer", "ocr"]
SourceOutcome = Literal["read", "gone", "blocked", "unreachable", "not-checkable"]
ArchiveState = Literal["copy", "none", "no-answer", "not-asked"]

#: Each kind of obstacle, and what it makes of a source.
KINDS: dict[str, SourceOutcome] = {
    "gone": "gone",  # 404, 410, a page that says so, a parked domain
    "bot-check": "blocked",
    "denied": "blocked",
    "sign-in": "blocked",  # or consent
    "paywall": "blocked",
    "moved": "unreachable",  # it leads to the site's front page
    "no-such-host": "unreachable",
    "error-page": "unreachable",
    "unfinished": "unreachable",
    "network": "unreachable",
    "too-large": "unreachable",
    "refused-address": "unreachable",
    "not-asked": "unreachable",  # PROVLSP_SERVICES leaves its service out
    "needs-javascript": "not-checkable",
    "scan": "not-checkable",
    "damaged-text": "not-checkable",  # its letters cannot be trusted, so no difference counts
    "partial": "not-checkable",  # an abstract, or some of the pages
    "other-version": "not-checkable",  # a preprint may be worded otherwise, so no difference counts
    "unreadable": "not-checkable",
}


class Obstacle(NamedTuple):
    """Why a source's text is lacking, or may not be all of it.

    `message` is a clause in lower case that may quote a server. `remedy` is a sentence, worded with `core.remedies`.
    """

    kind: str
    message: str
    remedy: str = ""

    @property
    def outcome(self) -> SourceOutcome:
        return KINDS.get(self.kind, "not-checkable")

    @property
    def explained(self) -> str:
        """The message and its remedy, without a last full stop."""
        return ". ".join(part.rstrip(".") for part in (self.message, self.remedy) if part)


OUT_OF_MEMORY = Obstacle("too-large", "it does not fit in memory")


class Archived(NamedTuple):
    """What the Wayback Machine has of a dead link. `url` is the copy's address for people, `as_of` its time."""

    state: ArchiveState
    url: str = ""
    as_of: str = ""

    @property
    def clause(self) -> str:
        return {
            "copy": f"the Wayback Machine has a copy from {self.as_of[:10]}, so it moved or died: {self.url}",
            "none": "the Wayback Machine shows no copy of it, so perhaps it was never there",
            "no-answer": "the Wayback Machine did not answer, so a copy may exist",
            "not-asked": "the Wayback Machine was not asked for a copy",
        }[self.state]


class Provenance(NamedTuple):
    """How a text was read. With that text, it is all that `judge` needs, and all that need be stored.

    An obstacle may stand beside a text, as a paywall does beside its teaser. For an archived copy it is the copy's own,
    and `dead` is that of the live address. `retraction` holds the words by which the page says that it is retracted.
    """

    route: Route = "http"
    url: str = ""
    final_url: str = ""
    status: int | None = None
    fetched_at: str = ""
    text_from: TextFrom = "markup"
    obstacle: Obstacle | None = None
    dead: Obstacle | None = None
    archived: Archived | None = None
    retraction: str = ""
    encoding: str = ""

    @property
    def via(self) -> str:
        """The route as outputs name it, which for a scan is "ocr"."""
        return "ocr" if self.text_from == "ocr" and self.route != "archive" else self.route

    @property
    def as_of(self) -> str | None:
        return self.archived.as_of if self.archived and self.route == "archive" else None

    @property
    def note(self) -> str:
        """A clause on how the text came. Empty for plain HTTP."""
        how = {
            "saved": "from a saved file",
            "browser": "in a browser",
            "archive": f"from the Wayback Machine's copy of {(self.as_of or '')[:10]}",
            "open-access": "from an open-access copy",
        }
        parts = [how.get(self.route, ""), "by OCR" if self.text_from == "ocr" else ""]
        return f"read {' '.join(filter(None, parts))}" if any(parts) else ""

    @property
    def hindrance(self) -> str:
        """The obstacle with its remedy, and what the archive has. Without a last full stop."""
        asked = self.archived and self.archived.state != "not-asked" and self.route != "archive"
        said = self.obstacle.explained if self.obstacle else ""
        return f"{said}; {self.archived.clause}" if asked and self.archived else said

    def to_json(self) -> dict[str, Any]:
        values = {name: value for name, value in self._asdict().items() if value}
        return {
            name: value._asdict() if isinstance(value, Obstacle | Archived) else value for name, value in values.items()
        }

    @classmethod
    def from_json(cls, data: Any) -> Provenance:
        """Raises ValueError for what `to_json` cannot have written. Unknown keys are passed over."""
        try:
            values = {name: data[name] for name in cls._fields if data.get(name) is not None}
            for name, shape in (("obstacle", Obstacle), ("dead", Obstacle), ("archived", Archived)):
                if name in values:
                    values[name] = shape(**values[name])
            how = cls(**values)
        except (TypeError, AttributeError) as error:
            raise ValueError("it does not say how a source was read") from error
        texts = [how.url, how.final_url, how.fetched_at, how.retraction, how.encoding]
        texts += [*(how.obstacle or ()), *(how.dead or ()), *(how.archived or ())]
        if (
            not all(isinstance(text, str) for text in texts)
            or not isinstance(how.status, int | None)
            or how.route not in get_args(Route)
            or how.text_from not in get_args(TextFrom)
            or (how.archived and how.archived.state not in get_args(ArchiveState))
        ):
            raise ValueError("it does not say how a source was read")
        return how


class SourceRequest(NamedTuple):
    """`archive` says what to do about a dead link: read the copy nearest to `accessed` (YYYY-MM-DD), or only name it.

    `as_data` is for an API's answer: one request, and no other route.
    """

    url: str
    headers: Mapping[str, str] | None = None
    archive: Literal["read", "mention"] | None = None
    accessed: str | None = None
    as_data: bool = False


class Reading(NamedTuple):
    """`page` is None where nothing came, or only something that stands in for the source.

    `failure` is the kind of a fetch that failed.
    """

    how: Provenance
    page: Page | None = None
    redirects: tuple[str, ...] = ()
    headers: Mapping[str, str] = {}
    failure: str | None = None

    @property
    def text(self) -> str:
        """The visible text with its marks, as a snapshot stores it."""
        return self.page.text if self.page else ""

    @property
    def obstacle(self) -> Obstacle | None:
        return self.how.obstacle

    def hindered_by(self, obstacle: Obstacle) -> Reading:
        return self._replace(how=self.how._replace(obstacle=obstacle))
