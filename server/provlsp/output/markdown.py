"""A short summary of a gate, for a pull request."""

from __future__ import annotations

from collections.abc import Sequence

from provlsp.core.escape import for_markdown
from provlsp.core.findings import Finding
from provlsp.core.gate_rules import EVIDENCE_WEAKENED
from provlsp.core.wording import clipped
from provlsp.engine.results import Results
from provlsp.output.checkout import checkout_folder, from_checkout
from provlsp.output.summary import totals_line

_MOST_LINES, _LONGEST = 20, 500


def summary(results: Results, coverage: str, *, ok: bool) -> str:
    is_whole = not results.not_checked and not results.totals["warning"]
    verdict = "failed" if not ok else "passed" if is_whole else "no errors, but not everything is confirmed"
    weakened = [each for each in results.findings if each.rule == EVIDENCE_WEAKENED.name]
    others = [each for each in results.findings if each.rule != EVIDENCE_WEAKENED.name]
    sections = {
        "Evidence weakened": _lines(sorted(weakened, key=lambda each: each.severity != "error")),
        "Errors": _lines([each for each in others if each.severity == "error"]),
        "Warnings": _lines([each for each in others if each.severity == "warning"]),
        "Not checked": list(map(_text, results.not_checked)),
    }
    lines = [f"## Evidence: {verdict}", "", f"{coverage} {totals_line(results)}"]
    for heading, items in sections.items():
        more = [f"and {len(items) - _MOST_LINES:,} more"] * (len(items) > _MOST_LINES)
        lines += ["", f"### {heading}", "", *(f"- {each}" for each in items[:_MOST_LINES] + more)] if items else []
    return "\n".join([*lines, ""])


def _lines(findings: Sequence[Finding]) -> list[str]:
    checkout = checkout_folder()
    return [
        f"{_text(from_checkout(each.location.source.path, checkout))}:{each.location.line_number} "
        f"`{each.rule}`{' (silenced)' * (each.severity == 'info')}: {_text(each.message)}"
        for each in findings
    ]


def _text(text: str) -> str:
    """GitHub makes links of addresses and notifies whoever is named after an @, whatever is escaped."""
    return (
        for_markdown(clipped(text, _LONGEST))
        .replace("@", "@\u2060")
        .replace("://", ":\u2060//")
        .replace("www.", "www\u2060.")
    )
