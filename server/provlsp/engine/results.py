"""What a check of a workspace found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from provlsp.core.findings import Finding
from provlsp.core.project import Checked


class Results:
    def __init__(self, projects: Sequence[Checked], settings: Iterable[Finding], unlisted: Sequence[str]) -> None:
        self.projects = projects
        self._settings = settings
        self._unlisted = unlisted

    def adding(self, findings: Iterable[Finding], not_checked: Iterable[str]) -> Results:
        """With what belongs to no one project."""
        return Results(self.projects, [*self._settings, *findings], [*not_checked, *self._unlisted])

    @cached_property
    def by_path(self) -> dict[str, list[Finding]]:
        """In no order, and with mirrors. A finding that two projects make stands once."""
        files: dict[str, dict[object, Finding]] = {}
        for findings in (self._settings, *(checked.findings for checked in self.projects)):
            for finding in findings:
                source, start, _ = finding.location
                here, key = files.setdefault(source.path, {}), (finding.rule, start, finding.message)
                if key not in here or _weight(finding) > _weight(here[key]):
                    here[key] = finding
        return {path: list(findings.values()) for path, findings in files.items()}

    @cached_property
    def findings(self) -> list[Finding]:
        """By file and place, each counted once."""
        return [
            finding
            for path in sorted(self.by_path)
            for finding in sorted(self.by_path[path], key=lambda finding: (finding.location.start, finding.rule))
            if not finding.mirror
        ]

    @cached_property
    def totals(self) -> Counter[str]:
        """Findings by severity."""
        return tally(finding for findings in self.by_path.values() for finding in findings)

    @property
    def silenced(self) -> int:
        return sum(len(checked.silenced) for checked in self.projects)

    @property
    def not_checked(self) -> list[str]:
        return [*self._unlisted, *(note for checked in self.projects for note in checked.not_checked)]

    @property
    def tracebacks(self) -> list[str]:
        return [trace for checked in self.projects for trace in checked.tracebacks]

    def fails(self, *, strict: bool = False) -> bool:
        """Asks the projects themselves, so that nothing done to findings for display can turn into a pass."""
        failing = ("error", "warning") if strict else ("error",)
        groups = (self._settings, *(checked.findings for checked in self.projects))
        return any(finding.severity in failing and not finding.mirror for findings in groups for finding in findings)


def _weight(finding: Finding) -> tuple[bool, bool, bool]:
    """Of two findings that say the same in one place, the one that counts for more is kept."""
    return not finding.mirror, finding.severity == "error", finding.severity == "warning"


def tally(findings: Iterable[Finding]) -> Counter[str]:
    return Counter(finding.severity for finding in findings if not finding.mirror)
