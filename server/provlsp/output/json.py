"""For programs. Keys may be added within a version, and none is removed or changed."""

from __future__ import annotations

import json
import os
from collections import Counter
from functools import lru_cache
from typing import Any

from provlsp.core.files import shown
from provlsp.core.findings import Finding
from provlsp.core.text import Location
from provlsp.engine.results import Results


@lru_cache(maxsize=4096)
def _shown(path: str, _working_folder: str) -> str:
    return shown(path)


def render(results: Results) -> str:
    return json.dumps(as_json(results), indent=2) + "\n"


def as_json(results: Results) -> dict[str, Any]:
    checked_in_all: Counter[str] = Counter()
    for checked in results.projects:
        checked_in_all.update(checked.counts)
    summary = {
        "errors": results.totals["error"],
        "warnings": results.totals["warning"],
        "infos": results.totals["info"],
        "silenced": results.silenced,
        "checked": dict(checked_in_all),
        "not_checked": results.not_checked,
        "projects": [
            {
                "kind": each.project.kind,
                "path": shown(each.project.anchor),
                "summary": each.summary,
                "counts": each.counts,
            }
            for each in results.projects
        ],
    }
    return {"version": 1, "findings": list(map(finding_as_json, results.findings)), "summary": summary}


def finding_as_json(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        "id": finding.subject,
        **place(finding.location),
        "fixable": bool(finding.fixes),
        "fixes": [{"title": fix.title, "safe": fix.safe} for fix in finding.fixes],
        "related": [{**place(related.location), "message": related.message} for related in finding.related],
    }


def place(location: Location) -> dict[str, Any]:
    """Lines and columns from 1, in code points."""
    source, start, end = location
    (line, column), (end_line, end_column) = source.position(start), source.position(end)
    return {
        "path": _shown(source.path, os.getcwd()),
        "line": line + 1,
        "column": column + 1,
        "end_line": end_line + 1,
        "end_column": end_column + 1,
    }
