"""What is kept of one source, and which of two readings is kept."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

from provlsp.documents.model.records import digest_of
from provlsp.prose.model import Source
from provlsp.sources.reading import Provenance
from provlsp.sources.urls import source_key

_key_of_url = lru_cache(maxsize=16384)(source_key)


def key_of(source: Source) -> str | None:
    """What its reading is stored under. None for what nothing identifies, such as an uploaded file."""
    if source.url:
        return _key_of_url(source.url)
    for scheme, name in (("doi", source.doi), ("arxiv", source.arxiv), ("pmid", source.pmid)):
        if name:
            return f"{scheme}:{name.lower()}"
    if (entry := source.entry) and (title := entry.title or entry.text):
        described = repr((title, entry.authors, entry.year)).encode(errors="replace")
        return f"work:{title[:60]}:{digest_of(described)[:12]}"
    return None


class Stored(NamedTuple):
    """`digest` names the text, and is empty if none came. `since` is a later attempt that got less."""

    how: Provenance
    digest: str = ""
    title: str = ""
    since: Provenance | None = None

    @property
    def is_whole(self) -> bool:
        return bool(self.digest) and not self.how.obstacle

    @property
    def is_settled(self) -> bool:
        """Whether there is no cause to fetch it again."""
        return self.is_whole and not self.since

    @property
    def gone(self) -> Provenance | None:
        """The attempt that found the link dead, unless a copy was read from the archive."""
        return next((how for how in (self.since, self.how) if how and _is_gone(how)), None)

    @property
    def retraction(self) -> str:
        """The page's own words for it. A later attempt may have got those, and little else."""
        return self.how.retraction or (self.since.retraction if self.since else "")

    def followed_by(self, new: Stored) -> Stored:
        """A failure never replaces a reading, and an outage never hides that a link is dead or a work retracted."""
        # Only the page itself takes a retraction back, and not a wall, a shell or a front page in its place.
        is_own = new.how.obstacle is None or new.how.obstacle.kind in ("paywall", "partial")
        if not (new.digest and is_own and new.how.route in ("http", "browser")):
            new = new._replace(how=new.how._replace(retraction=new.how.retraction or self.retraction))
        if new.how.route == "saved":
            return new._replace(since=self.gone or (live if _is_gone(live := _live(self.how)) else None))
        if self.gone and not new.digest and new.how.obstacle and new.how.obstacle.outcome == "unreachable":
            return self
        # An old copy is no reason to give up a live page that is only out of reach, or what no run could get back.
        outranks_copy = self.how.route == "saved" or (self.how.route != "archive" and not _is_gone(_live(new.how)))
        if self.is_whole and new.how.dead and outranks_copy:
            new = Stored(_live(new.how))
        if new._worth() >= self._worth():
            # The same failure at a later time is nothing to commit.
            return self if not new.is_whole and new._untimed() == self._untimed() else new
        if self.how.route == "archive" and _is_gone(new.how):
            return self
        later = self._replace(since=new.how)
        return self if later._untimed() == self._untimed() else later

    def _worth(self) -> tuple[bool, ...]:
        """In falling order: all of the source, a part that was saved, any part, a front page or empty shell."""
        obstacle = self.how.obstacle
        is_shell = obstacle and obstacle.kind == "needs-javascript" and self.how.route == "http"
        is_other = is_shell or (obstacle and obstacle.kind == "moved")
        is_saved_part = bool(obstacle) and self.how.route == "saved"
        return self.is_whole, is_saved_part, bool(self.digest) and not is_other, bool(self.digest)

    def _untimed(self) -> Stored:
        return self._replace(
            how=self.how._replace(fetched_at=""), since=self.since and self.since._replace(fetched_at="")
        )

    def to_json(self) -> dict[str, Any]:
        values = {
            "read": self.how.to_json(),
            "text": self.digest and f"sha256:{self.digest}",
            "title": self.title,
            "since": self.since and self.since.to_json(),
        }
        return {name: value for name, value in values.items() if value}


def read_stored(record: dict[str, Any]) -> Stored:
    how, digest = Provenance.from_json(record["read"]), record.get("text", "").removeprefix("sha256:")
    if not re.fullmatch("[0-9a-f]{64}", digest) and (digest or not how.obstacle):
        raise ValueError("it names no text")
    since = Provenance.from_json(record["since"]) if "since" in record else None
    return Stored(how, digest, str(record.get("title", "")), since)


def _is_gone(how: Provenance) -> bool:
    return how.obstacle is not None and how.obstacle.kind == "gone"


def _live(how: Provenance) -> Provenance:
    """What the address itself gave, where an archived copy was read in its place."""
    return how._replace(route="http", obstacle=how.dead, dead=None) if how.route == "archive" else how
