"""What the report says: each item with its findings, and everything that belongs to no item."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from provlsp.core.evidence import Verdict
from provlsp.core.findings import Finding
from provlsp.core.project import Checked
from provlsp.core.wording import counted, listed
from provlsp.engine.formats import FORMATS
from provlsp.engine.results import Results
from provlsp.engine.workspace import Workspace, silence_id
from provlsp.report.items import Item, Silenced
from provlsp.report.layout import Sheet

#: Worst first.
VERDICTS: tuple[Verdict, ...] = ("failed", "warning", "unchecked", "passed")
_ORDER = {kind: place for place, kind in enumerate(FORMATS)}
_SEVERITIES = ("error", "warning", "info")


class Contents:
    def __init__(self, workspace: Workspace, results: Results) -> None:
        self.items: list[Item] = []
        self.silenced: list[Silenced] = []
        self.projects: list[tuple[Checked, Counter[Verdict]]] = []
        self.sheets: list[Sheet] = []
        self.not_checked = results.not_checked
        files = workspace.files
        self.unsaved = sorted(path for path in files.buffers if workspace.owners(path) and files.is_unsaved(path))
        self._failures: list[Finding] = []
        for checked in sorted(results.projects, key=lambda checked: _ORDER.get(checked.project.kind, len(_ORDER))):
            self._add(workspace, checked)
        findings = [*self._failures, *results.findings]
        placed = {_identity(finding) for item in self.items for finding in item.findings}
        self.other_findings = _worst_first(each for each in findings if _identity(each) not in placed)
        self.severities = Counter(finding.severity for finding in findings)
        self._hidden_errors = sum(each.finding.severity == "error" for each in self.silenced)
        self.verdicts = Counter(item.evidence.verdict for item in self.items)
        self.kinds = Counter(item.evidence.kind for item in self.items)
        self.estimates = Counter(item.estimate.verdict for item in self.items if item.estimate)
        self._doubted = self.estimates["unlikely"] + self.estimates["unsure"]

    def _add(self, workspace: Workspace, checked: Checked) -> None:
        context = workspace.context(checked.project.home)
        items: list[Item] = []
        try:
            for evidence in checked.project.evidence(context, checked.findings, detailed=True):
                items.append(Item(evidence, [], []))
            if (manuscript := checked.project.manuscript(context)) and manuscript.parts:
                self.sheets.append(Sheet(checked, manuscript, len(self.items) + 1))
        except Exception as error:  # the other projects are still worth reading, under a headline that says so
            failed = Checked(checked.project)
            failed.record_failure("that lists the evidence", error)
            self._failures += failed.findings
        owners = _Owners(items)
        for finding in _worst_first(each for each in checked.findings if not each.mirror):
            for item in owners.of(finding):
                if _accounts_for(item.evidence.verdict, finding):
                    item.findings.append(finding)
        for finding in checked.silenced:
            silenced = Silenced(finding, context.settings.silenced.get((finding.rule, silence_id(finding)), ""))
            self.silenced.append(silenced)
            for item in owners.of(finding):
                item.silenced.append(silenced)
        self.items += items
        self.projects.append((checked, Counter(item.evidence.verdict for item in items)))

    @property
    def standing(self) -> Verdict:
        """Of the whole. It is "passed" only if nothing at all is wrong, in doubt or left out."""
        if self.verdicts["failed"] or self.severities["error"]:
            return "failed"
        if self.verdicts["warning"] or self.severities["warning"] or self._hidden_errors:
            return "warning"
        is_open = self.verdicts["unchecked"] or self._doubted or self.not_checked or not self.items
        return "unchecked" if is_open else "passed"

    @property
    def headline(self) -> str:
        return self._outcome + (", with unsaved edits" if self.unsaved else "")

    @property
    def _outcome(self) -> str:
        total = len(self.items)
        noun = next(iter(self.kinds)) if len(self.kinds) == 1 else "item"
        of_all = f"of {counted(total, noun)}"
        failed, warned, unchecked = (self.verdicts[verdict] for verdict in VERDICTS[:3])
        if self.standing == "failed":
            return f"{failed:,} {of_all} failed" if failed else f"{counted(self.severities['error'], 'error')} to mend"
        if self._hidden_errors:
            return f"The settings hide {counted(self._hidden_errors, 'error')}"
        if self.standing == "warning":
            return f"No errors, but {counted(self.severities['warning'] or warned, 'warning')} to look at"
        if unchecked and unchecked == sum(item.look == "estimated" for item in self.items):
            return f"No errors, but support for {counted(unchecked, 'statement')} is only an estimate"
        if unchecked:
            return f"No errors, but {unchecked:,} {of_all} {'is' if unchecked == 1 else 'are'} not checked"
        if self._doubted:
            return f"No errors, but support for {counted(self._doubted, 'statement')} is in doubt"
        if self.standing == "unchecked":
            return "No errors, but not everything could be checked" if total else "There is no evidence yet"
        return f"All {counted(total, noun)} passed" if total > 1 else f"The one {noun} passed"

    @property
    def scope(self) -> str:
        """Such as "3 claims and 1 card, with 0 errors and 2 warnings"."""
        kinds = listed(counted(number, kind) for kind, number in self.kinds.items()) or "No items"
        findings = [counted(self.severities["error"], "error"), counted(self.severities["warning"], "warning")]
        findings += [counted(self.severities["info"], "note")] if self.severities["info"] else []
        findings += [counted(len(self.silenced), "silenced finding")] if self.silenced else []
        return f"{kinds}, with {listed(findings)}"


class _Owners:
    """Finds a finding's items by its subject or, if it has none, by its line."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._by_id: defaultdict[str, list[Item]] = defaultdict(list)
        self._by_line: defaultdict[tuple[str, int], list[Item]] = defaultdict(list)
        for item in items:
            location = item.evidence.location
            self._by_id[item.evidence.id].append(item)
            self._by_line[location.source.path, location.line_number].append(item)

    def of(self, finding: Finding) -> Sequence[Item]:
        here = self._by_line.get((finding.location.source.path, finding.location.line_number), [])
        named = self._by_id.get(finding.subject or "", [])
        if len(here) == 1 and (not named or here[0].evidence.id == finding.subject):
            return here
        # A paragraph's sentences share a line, and a sentence may be written twice.
        start = finding.location.start
        around = [each for each in here if each.evidence.location.start <= start < each.evidence.location.end]
        if around := [each for each in around if not named or each.evidence.id == finding.subject]:
            return around[:1]
        return named[:1]


def _accounts_for(verdict: Verdict, finding: Finding) -> bool:
    """A finding that its item's verdict does not reflect, such as one on a proposal, would be buried under it."""
    if finding.severity == "error":
        return verdict == "failed"
    return finding.severity == "info" or verdict != "passed"


def _identity(finding: Finding) -> tuple[object, ...]:
    return finding.location.source.path, finding.location.start, finding.rule, finding.message


def _worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: _SEVERITIES.index(finding.severity))
