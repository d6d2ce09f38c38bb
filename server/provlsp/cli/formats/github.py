"""GitHub Actions workflow commands, which become annotations on a pull request."""

from __future__ import annotations

from provlsp.cli.formats.json import place
from provlsp.cli.formats.summary import totals_line
from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.core.findings import Finding
from provlsp.engine.results import Results

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}


def render(results: Results) -> str:
    # GitHub shows only a step's first few annotations.
    findings = sorted(results.findings, key=lambda finding: list(_COMMANDS).index(finding.severity))
    lines = [_annotation(finding) for finding in findings]
    lines += [f"::notice title=provlsp could not check::{_data(note)}" for note in results.not_checked]
    for checked in results.projects:
        # The runner also obeys the older ##[command] form, anywhere in a plain line.
        lines.append(for_terminal(f"Checked {shown(checked.project.anchor)}: {checked.summary}").replace("##[", "## ["))
    return "\n".join([*lines, totals_line(results), ""])


def _annotation(finding: Finding) -> str:
    at = place(finding.location)
    properties = {
        "title": f"provlsp ({finding.rule})",
        "file": at["path"],
        "line": at["line"],
        "endLine": at["end_line"],
    }
    if at["line"] == at["end_line"]:  # columns are refused on a range of lines
        properties |= {"col": at["column"], "endColumn": at["end_column"]}
    listed = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
    # The log shows the message alone, so it repeats the place.
    message = f"{at['path']}:{at['line']}: {finding.message}"
    return f"::{_COMMANDS[finding.severity]} {listed}::{_data(message)}"


def _data(text: str) -> str:
    return for_terminal(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
