"""References as the Evidence view and the report show them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from provlsp.core.evidence import Compared, Evidence, Passage, Verdict
from provlsp.core.files import Files
from provlsp.core.findings import Finding
from provlsp.core.wording import clipped
from provlsp.match.result import diff_pieces
from provlsp.match.surroundings import in_context
from provlsp.refs.catalog import NOT_VERIFIED
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.manifest.entries import Plan
from provlsp.refs.records.describing import DIFFERENCES, MEANINGS, NEAREST, facts
from provlsp.refs.rules.state import ManifestFiles, Standing

_LONGEST_TEXT = 1200


def evidence(files: Files, layout: ManifestPaths, findings: Sequence[Finding], *, detailed: bool) -> Iterator[Evidence]:
    work = ManifestFiles(files, layout)
    severities: defaultdict[str | None, set[str]] = defaultdict(set)
    for finding in findings:
        if finding.rule != NOT_VERIFIED.name or finding.severity == "error":
            severities[finding.subject].add(finding.severity)
    for number, item in enumerate(work.manifest.items, 1):
        entry, standing = item.entry, work.standing(item)
        shown = Evidence(
            "reference",
            entry.id or f"(entry {number})",
            entry.text("label") or entry.text("source"),
            standing.state,
            _verdict(standing, severities[entry.id]),
            work.manifest.name_of(item),
            entry.plan.request.url if entry.plan else "",
        )
        yield _detailed(shown, standing, entry.plan) if detailed else shown


def _verdict(standing: Standing, severities: set[str]) -> Verdict:
    """Settings can hide a finding, but they do not make a pass of what was never shown to hold."""
    if "error" in severities or standing.state == "MISMATCH":
        return "failed"
    if "warning" in severities:
        return "warning"
    return "passed" if standing.state == "VERIFIED" else "unchecked"


def _detailed(shown: Evidence, standing: Standing, plan: Plan | None) -> Evidence:
    labelled = [("Status", MEANINGS[standing.state])]
    record, assessment = standing.record, standing.assessment
    if not (plan and record and assessment):
        return shown._replace(facts=labelled)
    passages: list[Passage] = []
    for expectation, comparison in sorted(assessment.verdicts, key=lambda verdict: verdict.comparison.passed):
        if comparison.span:
            caption = f"{'Found' if comparison.passed else 'Nearest passage'} in the field {expectation.field}"
            passage = in_context(caption, record.stored(expectation.field), *comparison.span)
            if comparison.differences and comparison.is_near and not comparison.passed:
                passage = Compared.of(passage, diff_pieces(expectation.expected, comparison))
            passages.append(passage)
    drawn = [passage.differences for passage in passages if isinstance(passage, Compared)]
    # What differs in an assertion that holds is told among the facts alone.
    are_all_drawn = len(drawn) == sum(bool(verdict.comparison.differences) for verdict in assessment.verdicts)
    repeated = {NEAREST, DIFFERENCES} if are_all_drawn else {NEAREST}
    labelled.append(("Provider", record.source))
    labelled += [(label, text) for label, text in facts(record, assessment, plan.profile) if label not in repeated]
    if not passages:
        texts = ((name, record.text(name)) for name in record.fields)
        passages = [Passage(f"The field {name}", clipped(text, _LONGEST_TEXT)) for name, text in texts if text]
    if record.cross_check and record.cross_check.text:
        passages.append(Passage("The second source", clipped(record.cross_check.text, _LONGEST_TEXT)))
    return shown._replace(facts=labelled, passages=passages, differences=drawn[0] if drawn else ())
