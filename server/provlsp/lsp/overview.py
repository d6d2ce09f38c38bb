"""The answers behind a client's status bar and Evidence view, which count the same things."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any
from weakref import WeakKeyDictionary

from provlsp.cards.project import Pack
from provlsp.core.evidence import Evidence
from provlsp.core.files import is_within
from provlsp.core.findings import Finding
from provlsp.core.project import Checked, Project
from provlsp.core.remedies import reworded
from provlsp.core.text import Location
from provlsp.engine.results import tally
from provlsp.lsp.analysis import Analysis

Observed = Mapping[str, Sequence[Finding]]

_VERDICTS = {"error": "failed", "warning": "warning"}
# A project in which nothing was typed keeps its result, and so its items.
_known: WeakKeyDictionary[Checked, list[Evidence]] = WeakKeyDictionary()


def status(analysis: Analysis, observed: Observed) -> dict[str, Any]:
    results, names = analysis.results, _names(analysis)
    totals = results.totals + tally(finding for findings in observed.values() for finding in findings)
    items = (item for checked in results.projects for item in _items(analysis, checked, observed))
    return {
        "errors": totals["error"],
        "warnings": totals["warning"],
        "unchecked": sum(item.verdict == "unchecked" for item in items),
        "notChecked": [reworded(note, "editor") for note in results.not_checked],
        "projects": [_project(analysis, checked, observed, names) for checked in results.projects],
    }


def prepare(analysis: Analysis, is_outdated: Callable[[], bool]) -> None:
    """Work out the items that `status` counts, but stop at the next edit, whose check would have to wait."""
    for checked in analysis.results.projects:
        if checked not in _known:
            context = analysis.workspace.context(checked.project.home)
            evidence = checked.project.evidence(context, _findings(checked, {}), detailed=False)
            items = list(takewhile(lambda _: not is_outdated(), evidence))
            if is_outdated():
                return
            _known[checked] = items


def evidence(analysis: Analysis, observed: Observed) -> dict[str, Any]:
    projects, names = [], _names(analysis)
    of_settings = [own for path, own in analysis.results.by_path.items() if path.endswith(".toml")]
    for checked in analysis.results.projects:
        items = _items(analysis, checked, observed)
        findings = [*_findings(checked, observed), *(finding for own in of_settings for finding in own)]
        rows = [
            {name: getattr(item, name) for name in ("kind", "id", "title", "state", "verdict", "url")}
            | _place(analysis, item.location)
            for item in items
        ]
        rows += (_problem(analysis, finding) for finding in _unaccounted(checked.project, items, findings))
        projects.append({**_project(analysis, checked, observed, names), "items": rows})
        of_settings = []
    return {"projects": projects}


def _items(analysis: Analysis, checked: Checked, observed: Observed) -> list[Evidence]:
    findings = _findings(checked, observed)
    is_plain = len(findings) == len(checked.findings)
    if is_plain and checked in _known:
        return _known[checked]
    items = list(checked.project.evidence(analysis.workspace.context(checked.project.home), findings, detailed=False))
    if is_plain:
        _known[checked] = items
    return items


def _unaccounted(project: Project, items: Iterable[Evidence], findings: Iterable[Finding]) -> Iterator[Finding]:
    """The errors and warnings that no item's verdict shows, such as those of a proposal or a table's header."""
    shown = {(item.id, item.verdict) for item in items}
    for finding in findings:
        if (verdict := _VERDICTS.get(finding.severity)) and not finding.mirror:
            is_shown = (finding.subject, verdict) in shown or (finding.subject, "failed") in shown
            if is_shown and isinstance(project, Pack):
                from provlsp.cards.editor.evidence import is_about_a_card

                is_shown = is_about_a_card(project.layout, finding)
            if not is_shown:
                yield finding


def _problem(analysis: Analysis, finding: Finding) -> dict[str, Any]:
    return {
        "kind": "problem",
        "id": os.path.basename(finding.location.source.path),
        "title": reworded(finding.message, "editor"),
        "state": finding.rule,
        "verdict": _VERDICTS[finding.severity],
        "url": "",
    } | _place(analysis, finding.location)


def _place(analysis: Analysis, location: Location) -> dict[str, Any]:
    line, column, end_line, end_column = analysis.convert.span(location)
    span = {"start": {"line": line, "character": column}, "end": {"line": end_line, "character": end_column}}
    return {"uri": analysis.convert.uri(location.source.path), "range": span}


def _findings(checked: Checked, observed: Observed) -> list[Finding]:
    own = (finding for path, findings in observed.items() if checked.project.owns(path) for finding in findings)
    return [*checked.findings, *own]


def _project(analysis: Analysis, checked: Checked, observed: Observed, names: Mapping[str, str]) -> dict[str, Any]:
    project, totals = checked.project, tally(_findings(checked, observed))
    return {
        "kind": project.kind,
        "name": names[project.anchor],
        "uri": analysis.convert.uri(project.anchor),
        "root": analysis.convert.uri(project.root),
        "summary": checked.summary,
        "errors": totals["error"],
        "warnings": totals["warning"],
    }


def _names(analysis: Analysis) -> dict[str, str]:
    """Each anchor's path from its workspace folder, and from further up where two would read the same."""
    bases = {each.project.anchor: _base(each.project, analysis.state.roots) for each in analysis.results.projects}
    while True:
        names = {anchor: os.path.relpath(anchor, base).replace(os.sep, "/") for anchor, base in bases.items()}
        uses = Counter(names.values())
        higher = {anchor: os.path.dirname(base) if uses[names[anchor]] > 1 else base for anchor, base in bases.items()}
        if higher == bases:
            return names
        bases = higher


def _base(project: Project, roots: frozenset[str]) -> str:
    around = [root for root in roots if is_within(project.anchor, root) and root != project.anchor]
    base = max(around, key=len, default=os.path.dirname(project.root))
    return os.path.dirname(base) if len(roots) > 1 and around else base
