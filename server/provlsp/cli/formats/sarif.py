"""SARIF 2.1.0, for code-scanning services."""

from __future__ import annotations

import json
import os
import re
from typing import Any
from urllib.parse import quote

from provlsp import __version__
from provlsp.cli.formats.json import place
from provlsp.core.findings import Finding, Rule
from provlsp.core.text import Location
from provlsp.engine.results import Results
from provlsp.engine.rulebook import all_rules, explanation

_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


def render(results: Results) -> str:
    silenced = [finding for checked in results.projects for finding in checked.silenced]
    names = sorted({finding.rule for finding in (*results.findings, *silenced)})
    notes = [{"level": "warning", "message": _message(f"Not checked: {note}")} for note in results.not_checked]
    run = {
        "tool": {
            "driver": {"name": "provlsp", "version": __version__, "rules": [_rule(all_rules()[n]) for n in names]}
        },
        "invocations": [{"executionSuccessful": not results.tracebacks, "toolExecutionNotifications": notes}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, names.index(finding.rule)) for finding in results.findings],
        "properties": {"silenced": len(silenced)},
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.why},
        "help": {"text": rule.remedy, "markdown": explanation(rule)},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _result(finding: Finding, rule_index: int) -> dict[str, Any]:
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": _message(finding.message),
        "locations": [_location(finding.location)],
        "relatedLocations": [
            {"id": number, **_location(related.location), "message": _message(related.message)}
            for number, related in enumerate(finding.related, 1)
        ],
    }


def _message(text: str) -> dict[str, str]:
    """Even a plain SARIF message reads [text](target) as a link and {0} as a placeholder."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")}


def _location(location: Location) -> dict[str, Any]:
    at = place(location)
    region = {
        "startLine": at["line"],
        "startColumn": at["column"],
        "endLine": at["end_line"],
        "endColumn": at["end_column"],
    }
    return {"physicalLocation": {"artifactLocation": {"uri": quote(os.fsencode(at["path"]))}, "region": region}}
