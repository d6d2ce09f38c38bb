"""records.md: the records for a reader."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from provlsp.core.escape import for_markdown, markdown_link
from provlsp.core.jsondoc import to_json
from provlsp.core.wording import clipped
from provlsp.refs.records.describing import MEANINGS, facts
from provlsp.refs.records.judging import Assessment, retractions
from provlsp.refs.records.models import Record

_LONGEST_TEXT = 1500
_LIMITS = """## What these records do not establish

A record shows that a URL served a text at a time, and how that text compares with what was expected. It does not show
that the source is authentic, that its own attributions, dates and grades are right, or that a claim which cites it is
true. Two sources that agree may share one origin. A new run of `provlsp verify` is the only test of the records
themselves."""


class Row(NamedTuple):
    """`raw` is what records.json holds. `record` and `assessment` are None if it cannot be trusted."""

    id: str
    raw: Any
    record: Record | None
    assessment: Assessment | None

    @property
    def state(self) -> str:
        return self.assessment.status if self.assessment else "UNTRUSTED"

    @property
    def fails(self) -> bool:
        return self.state not in ("VERIFIED", "RETRIEVED")


def records_page(rows: Sequence[Row], header: Mapping[str, Any]) -> str:
    tally = Counter(row.state for row in rows)
    table = [f"| {state} | {tally[state]:,} | {meaning} |" for state, meaning in MEANINGS.items() if tally[state]]
    blocks = [
        "# Verification records",
        f"Written at {header['generated']} by {header['generator']} from {for_markdown(header['manifest'])}. "
        + (f"Run `{header['run']}`. " if header.get("run") else "")
        + "`records.json` holds the full texts. An edit of the manifest shows here only after the next run.",
        "\n".join(["| Status | References | Meaning |", "| --- | ---: | --- |", *table]),
    ]
    if troubles := [f"- {for_markdown(row.id)}: {trouble}" for row in rows if (trouble := _trouble(row))]:
        blocks += ["## Needs attention", "\n".join(troubles)]
    for row in rows:
        blocks += _section(row)
    return "\n\n".join([*blocks, _LIMITS]) + "\n"


def _trouble(row: Row) -> str:
    record = row.record
    return ", ".join([row.state] * row.fails + ["retracted"] * bool(record and retractions(record)))


def heading(name: str, record: Record | None) -> str:
    return for_markdown(name + (f": {record.label}" if record and record.label else ""))


def _section(row: Row) -> Iterator[str]:
    record = row.record
    yield f"## {heading(row.id, record)}"
    lines = [f"- Status: **{row.state}**"]
    if record is None:
        yield "\n".join([*lines, "- This record is damaged or was edited. Verify the reference again."])
        return
    lines.append(f"- Source: {for_markdown(f'{record.source} {to_json(record.locator)}')}")
    lines += [f"- URL: {markdown_link(record.url)}"] if record.url else []
    labelled = [*facts(record, row.assessment, record.profile), *([("Notes", record.notes)] if record.notes else [])]
    yield "\n".join(lines + ["- " + for_markdown(f"{label}: {text}") for label, text in labelled])
    for name in record.fields:
        if text := record.text(name):
            yield f"Field {for_markdown(name)}, fingerprint `{record.fingerprints[name]}`:"
            yield f"> {for_markdown(clipped(text, _LONGEST_TEXT))}"
