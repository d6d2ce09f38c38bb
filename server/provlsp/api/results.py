"""What the functions return: plain values that hold no source's whole text, and can be pickled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, fields
from typing import Any, Literal, TypeVar

from provlsp.core.remedies import reworded

T = TypeVar("T")


@dataclass(frozen=True)
class Finding:
    """Lines and columns count from 1, in code points. `id` names the claim, citation or source, if any."""

    rule: str
    severity: Literal["error", "warning", "info"]
    message: str
    id: str | None
    path: str
    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True)
class Source:
    """`reason` says what kept it from being read whole. `route` is how it was read, such as "http" or "archive"."""

    url: str | None
    doi: str | None
    key: str | None
    title: str | None
    outcome: Literal["read", "gone", "blocked", "unreachable", "not-checkable", "not-fetched"]
    reason: str | None
    route: str | None
    fetched_at: str | None


@dataclass(frozen=True)
class Quote:
    """`nearest` is the passage as the source has it. `reason` says why it is unchecked, or misleads."""

    text: str
    outcome: Literal["found", "changed", "absent", "unchecked"]
    nearest: str | None
    reason: str | None
    page: int | None


@dataclass(frozen=True)
class Support:
    """An estimate, and never a pass. The best passage comes first."""

    verdict: Literal["likely", "unsure", "unlikely", "unchecked"]
    score: float | None
    method: str
    passages: list[str]
    missing: list[str]


@dataclass(frozen=True)
class Citation:
    statement: str
    path: str
    line: int
    column: int
    sources: list[Source]
    quotes: list[Quote]
    support: Support


def from_json(kind: type[T], data: Mapping[str, Any], **given: object) -> T:
    values = {field.name: deepcopy(data[field.name]) for field in fields(kind) if field.name not in given}  # type: ignore[arg-type]
    return kind(**values, **given)


class CheckResult:
    """`ok` is whether the command would exit with 0. `counts` gives 0 for what did not occur."""

    def __init__(self, ok: bool, summary: str, data: dict[str, Any]) -> None:
        self.ok = ok
        self.summary = summary
        self.findings: list[Finding] = [
            from_json(Finding, each, message=reworded(each["message"], "python")) for each in data["findings"]
        ]
        totals = data["summary"]
        self.not_checked: list[str] = [reworded(note, "python") for note in totals["not_checked"]]
        self.counts: Counter[str] = Counter(totals["checked"], errors=totals["errors"], warnings=totals["warnings"])
        self._data = data

    def __bool__(self) -> bool:
        """So that `assert provlsp.check()` cannot pass by mistake."""
        return self.ok

    def __repr__(self) -> str:
        return f"<{type(self).__name__} ok={self.ok}: {self.summary}>"

    def to_json(self) -> dict[str, Any]:
        """What the command prints with `--format json`."""
        return deepcopy(self._data)


class VerifyResult(CheckResult):
    def __init__(
        self, ok: bool, summary: str, data: dict[str, Any], citations: list[Citation], sources: list[Source]
    ) -> None:
        super().__init__(ok, summary, data)
        self.citations = citations
        self.sources = sources
