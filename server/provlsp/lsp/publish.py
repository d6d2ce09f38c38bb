"""Turning findings into diagnostics, and sending only what differs from the last time."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lsprotocol import types

from provlsp.core.findings import Finding
from provlsp.core.remedies import reworded
from provlsp.core.text import TextFile
from provlsp.library.editor.sightings import Sighting, Sightings
from provlsp.lsp.analysis import Analysis
from provlsp.lsp.convert import Converter, Span, range_of

MAX_DIAGNOSTICS = 1000
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
}


class Shown(NamedTuple):
    """A diagnostic in a form that is quick to build and compare."""

    span: Span
    severity: types.DiagnosticSeverity
    rule: str
    message: str
    related: Sequence[tuple[str, Span, str]] = ()

    @classmethod
    def of(cls, finding: Finding, convert: Converter) -> Shown:
        related = [(convert.uri(at.source.path), convert.span(at), message) for at, message in finding.related]
        message = reworded(finding.message, "editor")
        return cls(convert.span(finding.location), _SEVERITIES[finding.severity], finding.rule, message, related)

    def diagnostic(self) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(types.Location(uri, range_of(span)), message)
            for uri, span, message in self.related
        ]
        return types.Diagnostic(
            range=range_of(self.span),
            message=self.message,
            severity=self.severity,
            code=self.rule,
            source="provlsp",
            related_information=related or None,
        )


class Publisher:
    """Used on the analysis thread alone."""

    def __init__(self) -> None:
        self._sent: dict[str, tuple[int | None, list[Shown]]] = {}
        self._observed: dict[str, Sequence[Finding]] = {}
        self.sightings = Sightings()

    def observe(self, observations: Mapping[str, Sequence[Finding]]) -> None:
        for path, findings in observations.items():
            if isinstance(findings, Sighting):
                self.sightings.add(findings)
            else:
                self._observed[path] = findings

    def updates(self, analysis: Analysis) -> list[types.PublishDiagnosticsParams]:
        buffers, convert = analysis.state.buffers, analysis.convert
        # An open file of ours is answered after each edit, even with nothing, so that clients can wait for that.
        findings: dict[str, Sequence[Finding]] = {
            path: () for path in analysis.workspace.named if path in buffers and analysis.workspace.owners(path)
        }
        findings.update(analysis.results.by_path)
        for path, observed in self.observed(analysis).items():
            findings[path] = [*findings.get(path, ()), *observed]
        now = {
            convert.uri(path): (buffers[path].version if path in buffers else None, _capped(own, convert))
            for path, own in findings.items()
        }
        cleared = [uri for uri, (_, shown) in self._sent.items() if shown and uri not in now]
        changed = {uri: entry for uri, entry in now.items() if self._sent.get(uri) != entry}
        self._sent = now
        # Clearing comes first: it may name, in our spelling, a file that the client has just opened in its own.
        return [types.PublishDiagnosticsParams(uri, []) for uri in cleared] + [
            types.PublishDiagnosticsParams(uri, [each.diagnostic() for each in shown], version)
            for uri, (version, shown) in changed.items()
        ]

    def observed(self, analysis: Analysis) -> Mapping[str, Sequence[Finding]]:
        """What commands found, and still holds."""
        self._observed = {
            path: findings
            for path, findings in self._observed.items()
            if findings
            and isinstance(source := analysis.workspace.files.read(path), TextFile)
            and source.text.splitlines() == findings[0].location.source.text.splitlines()
        }
        holding = {path: list(findings) for path, findings in self._observed.items()}
        for shelf in analysis.shelves():
            for finding in self.sightings.findings(shelf):
                holding.setdefault(finding.location.source.path, []).append(finding)
        return holding


def _capped(findings: Sequence[Finding], convert: Converter) -> list[Shown]:
    ordered = sorted(findings, key=lambda finding: (_SEVERITIES[finding.severity], finding.location.start))
    shown = [Shown.of(finding, convert) for finding in ordered[:MAX_DIAGNOSTICS]]
    if len(ordered) > MAX_DIAGNOSTICS:
        message = f"Only {MAX_DIAGNOSTICS:,} of this file's {len(ordered):,} findings are shown, errors first."
        worst_hidden = _SEVERITIES[ordered[MAX_DIAGNOSTICS].severity]
        shown.append(Shown((0, 0, 0, 0), worst_hidden, "too-many-findings", f"{message} 'provlsp check' lists all."))
    return shown
