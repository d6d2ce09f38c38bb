"""Whether records.md, which is what readers see, still tells the truth."""

from __future__ import annotations

import re
from collections.abc import Iterator

from provlsp.core import remedies
from provlsp.core.files import Files
from provlsp.core.findings import Finding
from provlsp.core.text import Location, TextFile
from provlsp.refs.catalog import RECORDS_DISAGREE
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.records.markdown import heading
from provlsp.refs.records.models import Record
from provlsp.refs.records.reading import RecordSet

_WRITTEN = re.compile(r"Written\s+at\s+(\S+)\s+by\s+provlsp\s(?:[^`]*\sRun\s+`(\w+)`)?")
_PASS = re.compile(r"(?m)^## ([^\r\n]*)\s+- Status: \*\*(VERIFIED|RETRIEVED)\*\*")


def other_run(files: Files, layout: ManifestPaths, records: RecordSet) -> Iterator[Finding]:
    """A page that is absent, or that provlsp did not write, claims nothing about these records."""
    page = files.read(layout.readable_records)
    if records.is_readable and isinstance(page, TextFile) and (written := _WRITTEN.search(page.text, 0, 5000)):
        generated, run = records.header.get("generated"), records.header.get("run")
        if generated and (written[1] != generated or (written[2] and run and written[2] != run)):
            message = f"This page is from another run than records.json, which was written at {generated}. "
            yield RECORDS_DISAGREE.at(page.at(*written.span(1)), f"{message}Run {remedies.VERIFY}.")


def shown_pass(files: Files, layout: ManifestPaths, record: Record) -> Location | None:
    """Where the page calls this record VERIFIED or RETRIEVED."""
    page = files.read(layout.readable_records)
    if isinstance(page, TextFile) and (span := page.derive(_passes).get(heading(record.id, record))):
        return page.at(*span)
    return None


def _passes(page: TextFile) -> dict[str, tuple[int, int]]:
    return {found[1]: found.span(2) for found in _PASS.finditer(page.text)}
