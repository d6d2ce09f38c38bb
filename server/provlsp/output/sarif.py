"""SARIF 2.1.0, for code-scanning services."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from typing import Any
from urllib.parse import quote

from provlsp import __version__
from provlsp.core.escape import for_terminal
from provlsp.core.findings import Finding, Rule
from provlsp.core.text import Location
from provlsp.core.wording import counted, listed
from provlsp.engine.results import Results
from provlsp.engine.rulebook import all_rules, explanation
from provlsp.output.checkout import checkout_folder, from_checkout
from provlsp.output.json import place

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
# GitHub refuses a whole upload whose run has more.
MAX_RESULTS = 25_000


def render(results: Results) -> str:
    findings, checkout = _gravest(results.findings), checkout_folder()
    names = sorted({finding.rule for finding in findings})
    notes = [{"level": "warning", "message": _message(f"Not checked: {note}")} for note in results.not_checked]
    run = {
        "tool": {
            "driver": {"name": "provlsp", "version": __version__, "rules": [_rule(all_rules()[n]) for n in names]}
        },
        "invocations": [{"executionSuccessful": not results.tracebacks, "toolExecutionNotifications": notes}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, names.index(finding.rule), checkout) for finding in findings],
        # Counted and not listed: a service that ignores `suppressions` would show them as open alerts.
        "properties": {"silenced": results.silenced},
    }
    log = {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"


def _gravest(findings: list[Finding]) -> list[Finding]:
    """Where some must go, the first result says so, since services do not show a run's notifications."""
    if len(findings) <= MAX_RESULTS:
        return findings
    ordered = sorted(findings, key=lambda finding: list(_LEVELS).index(finding.severity))
    *kept, last = ordered[:MAX_RESULTS]
    cut = Counter(_LEVELS[finding.severity] for finding in ordered[MAX_RESULTS:])
    note = f"SARIF takes {MAX_RESULTS:,} results, so {listed(counted(n, level) for level, n in cut.items())} more"
    return [last._replace(message=f"{last.message} ({note} had to be left out. The JSON output lists all.)"), *kept]


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": _message(rule.summary),
        "fullDescription": _message(rule.why),
        "help": {**_message(rule.remedy), "markdown": _without_placeholders(explanation(rule))},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _result(finding: Finding, rule_index: int, checkout: str | None) -> dict[str, Any]:
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": _message(finding.message),
        "locations": [_location(finding.location, checkout)],
        "relatedLocations": [
            {"id": number, **_location(related.location, checkout), "message": _message(related.message)}
            for number, related in enumerate(finding.related, 1)
        ],
    }


def _message(text: str) -> dict[str, str]:
    """Even a plain SARIF message reads [text](target) as a link and {0} as a placeholder."""
    # Brackets need no escape outside a link (section 3.11.6), where a viewer may show the backslash.
    if "](" in text:
        text = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    return {"text": _without_placeholders(for_terminal(text))}


def _without_placeholders(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _location(location: Location, checkout: str | None) -> dict[str, Any]:
    at = place(location)
    region = {
        "startLine": at["line"],
        "startColumn": at["column"],
        "endLine": at["end_line"],
        "endColumn": at["end_column"],
    }
    uri = quote(os.fsencode(from_checkout(location.source.path, checkout)))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
