"""The answers behind a client's status bar and Evidence view."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from provlsp.core.files import is_within
from provlsp.core.findings import Finding
from provlsp.core.project import Checked
from provlsp.core.remedies import reworded
from provlsp.engine.results import tally
from provlsp.lsp.analysis import Analysis

Observed = Mapping[str, Sequence[Finding]]


def status(analysis: Analysis, observed: Observed) -> dict[str, Any]:
    results = analysis.results
    totals = results.totals + tally(finding for findings in observed.values() for finding in findings)
    return {
        "errors": totals["error"],
        "warnings": totals["warning"],
        "notChecked": [reworded(note, "editor") for note in results.not_checked],
        "projects": [_project(analysis, checked, observed) for checked in results.projects],
    }


def evidence(analysis: Analysis, observed: Observed) -> dict[str, Any]:
    projects = []
    for checked in analysis.results.projects:
        context = analysis.workspace.context(checked.project.home)
        items = []
        for item in checked.project.evidence(context, _findings(checked, observed), detailed=False):
            line, column, end_line, end_column = analysis.convert.span(item.location)
            place = {"start": {"line": line, "character": column}, "end": {"line": end_line, "character": end_column}}
            plain = {name: getattr(item, name) for name in ("kind", "id", "title", "state", "verdict", "url")}
            items.append({**plain, "uri": analysis.convert.uri(item.location.source.path), "range": place})
        projects.append({**_project(analysis, checked, observed), "items": items})
    return {"projects": projects}


def _findings(checked: Checked, observed: Observed) -> list[Finding]:
    own = (finding for path, findings in observed.items() if checked.project.owns(path) for finding in findings)
    return [*checked.findings, *own]


def _project(analysis: Analysis, checked: Checked, observed: Observed) -> dict[str, Any]:
    project, totals = checked.project, tally(_findings(checked, observed))
    roots = [root for root in analysis.state.roots if is_within(project.anchor, root) and root != project.anchor]
    base = max(roots, key=len, default=os.path.dirname(project.root))
    if len(analysis.state.roots) > 1 and roots:
        base = os.path.dirname(base)
    return {
        "kind": project.kind,
        "name": os.path.relpath(project.anchor, base).replace(os.sep, "/"),
        "uri": analysis.convert.uri(project.anchor),
        "root": analysis.convert.uri(project.root),
        "summary": checked.summary,
        "errors": totals["error"],
        "warnings": totals["warning"],
    }
