"""The format of records.json. Keys that are not known here are kept, so that a later release's records still read."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, RootModel, model_validator
from pydantic.alias_generators import to_camel

from provlsp.match import marks
from provlsp.refs.models import AcceptedRung, ProfileName
from provlsp.refs.providers.fields import LIST_JOINT

Status = Literal["VERIFIED", "RETRIEVED", "MISMATCH", "FAILED"]
Rung = Literal["exact", "normalized", "contains", "content-match", "partial", "weak", "mismatch"]
Agreement = Literal["agrees", "disagrees", "inconclusive", "unavailable"]
CorpusVerdict = Literal["INDEPENDENT-CONFIRM", "NOT-FOUND-IN-INDEPENDENT-SOURCE", "AMBIGUOUS", "INCONCLUSIVE"]
STATUSES: tuple[Status, ...] = ("VERIFIED", "RETRIEVED", "MISMATCH", "FAILED")
#: The `errorKind` of a record whose entry had an error, so that nothing was fetched.
INVALID_ENTRY = "invalid-ref"
#: The `errorKind` of a record that is whole, but for an empty field that an assertion named.
EMPTY_FIELD = "empty-field"
#: The `errorKind` of a record whose DOI doi.org denies. That is no outage.
NO_SUCH_DOI = "no-such-doi"
_LAYOUT = re.compile(f"[\n{marks.RESERVED}]")


@lru_cache(maxsize=16)
def _is_laid_out(text: str) -> bool:
    return _LAYOUT.search(text) is not None


class Open(BaseModel):
    model_config = ConfigDict(extra="allow", strict=True, alias_generator=to_camel, validate_by_name=True)


class Change(Open):
    """Words that differ between two texts. One side may be empty."""

    expected: str
    source: str


class AssertionResult(Open):
    kind: Literal["equals", "contains"]
    field: str = "text"
    expected: str | int | float | None = None
    accept: AcceptedRung | None = None
    passed: bool = Field(alias="pass")
    verdict: Rung
    run: int | None = None
    ratio: float | None = None
    nearest: str | None = None
    differences: list[Change] = Field(default_factory=list)
    omitted: list[str] = Field(default_factory=list, description="The source's words that each ellipsis left out.")
    notes: list[str] = Field(default_factory=list, description="What the match had to overlook, such as letter case.")
    reason: str | None = None


class CrossCheckResult(Open):
    via: Literal["provider", "corpus"]
    provider: str | None = None
    corpus: str | dict[str, Any] | None = None
    locator: dict[str, Any] | None = None
    field: str = "text"
    min_probe: int | None = None
    request: str | None = Field(default=None, description="A fingerprint of the definition with its locator filled in.")
    url: str | None = None
    final_url: str | None = None
    fetched_utc: str | None = None
    sha256: str | None = Field(default=None, description="Of the corpus as it was downloaded.")
    index: str | None = Field(default=None, description="The cached index, in records of verification-agent.")
    verdict: Rung | CorpusVerdict | Literal["UNAVAILABLE"]
    outcome: Agreement | None = None
    run: int | None = None
    ratio: float | None = None
    hits: int | None = None
    matched_ids: list[Any] | None = None
    text: str | None = Field(default=None, description="The second provider's text.")
    differences: list[Change] = Field(default_factory=list)
    reason: str | None = None

    @property
    def corpus_name(self) -> object:
        """A corpus without a name goes by its URL template."""
        return self.corpus.get("url") if isinstance(self.corpus, dict) else self.corpus


class TextChange(Open):
    """How a field differs from the run before."""

    field: str
    since: str | None = None
    diff: str


class Record(Open):
    id: str
    label: str | None = None
    source: str
    locator: dict[str, Any] = Field(default_factory=dict)
    profile: ProfileName = "unicode"
    notes: str | None = None
    fetched_utc: str | None = Field(default=None, description="Null only if the status is FAILED.")
    url: str | None = None
    final_url: str | None = None
    redirects: list[str] = Field(default_factory=list, description="Each URL that a redirect led to.")
    fetched_via: str | None = None
    http_status: int | None = None
    request: str | None = Field(default=None, description="A fingerprint of the provider with its locator filled in.")
    fields: dict[str, str | list[str]] = Field(default_factory=dict)
    fingerprints: dict[str, str] = Field(
        default_factory=dict, description="The first 16 hex digits of each field's UTF-8 SHA-256."
    )
    raised_by_markup: list[str] = Field(default_factory=list, description="Fields whose exponents came from <sup>.")
    assertions: list[AssertionResult] = Field(default_factory=list)
    cross_check: CrossCheckResult | None = None
    status: Status
    error: str | None = None
    error_kind: str | None = None
    retractions: list[str] = Field(default_factory=list)
    notices: list[str] = Field(default_factory=list)
    changes: list[TextChange] = Field(default_factory=list)
    generator: str | None = None
    checksum: str | None = Field(
        default=None, description="Of the whole record, less its label and notes. It has no key."
    )

    @model_validator(mode="after")
    def _with_last_read(self) -> Record:
        if (raw := (self.model_extra or {}).get("lastRead")) is not None:
            self.last_read = Record.model_validate(raw, by_name=False)
        return self

    @property
    def last_read(self) -> Record | None:
        """Beside an error, the last record that held the source's text. It is never a pass.

        It is kept among the extra keys, since the constructor's parameters are released.
        """
        return (self.model_extra or {}).get("lastRead")

    @last_read.setter
    def last_read(self, record: Record | None) -> None:
        self.__pydantic_extra__ = (self.model_extra or {}) | {"lastRead": record}

    def marked(self, field: str) -> str:
        """The field with its asides and struck words. It is kept, as `marked`, only if an assertion holds some."""
        kept = (self.model_extra or {}).get("marked")
        text = kept.get(field) if isinstance(kept, dict) else None
        return text if isinstance(text, str) else ""

    def keep_marked(self, texts: dict[str, str]) -> None:
        if self.model_extra is not None:
            self.model_extra["marked"] = texts or None

    @property
    def retrieval_error(self) -> str | None:
        """The error, unless other assertions would not have met it."""
        return None if self.error_kind == EMPTY_FIELD else self.error

    @property
    def last_answer(self) -> Record | None:
        """The last reading, if it answered the very request that has now failed."""
        last = self.last_read
        return last if last and self.request and last.request == self.request else None

    def text(self, field: str) -> str:
        """The field as people read it."""
        stored = self.stored(field)
        return " ".join(marks.readable(stored).split()) if self.is_printed(field) else stored

    def is_printed(self, field: str) -> bool:
        """Whether the field is a PDF's text, with its lines and marks. provlsp stores any other on one line."""
        return bool(self.generator) and _is_laid_out(self.stored(field))

    def stored(self, field: str) -> str:
        """The field as assertions are judged against it."""
        value = self.fields.get(field, "")
        return value if isinstance(value, str) else LIST_JOINT.join(filter(None, value))


class Records(Open):
    generated: str | None = None
    generator: str | None = None
    manifest: str | None = None
    counts: dict[str, int] = Field(default_factory=dict)
    providers: dict[str, Any] = Field(
        default_factory=dict, description="The definitions that were used, less secret header values."
    )
    records: list[Record]


class VersionedRecords(Records):
    format_version: Literal[1, 2] = Field(default=1, description="2 only where the texts would not fit otherwise.")
    run: str | None = Field(default=None, description="A fingerprint of the records, which records.md repeats.")
    texts: dict[str, str] = Field(
        default_factory=dict,
        description='Version 2: each long text. Records hold {"shared": its key} in its place.',
    )


class RecordsFile(RootModel[VersionedRecords | list[Record]]):
    """verification/records.json: what `provlsp verify` retrieved and found."""
