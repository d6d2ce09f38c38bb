"""GitHub Actions workflow commands, which become annotations on a pull request."""

from __future__ import annotations

from provlsp.core.escape import for_terminal
from provlsp.core.findings import Finding
from provlsp.engine.results import Results
from provlsp.output.checkout import checkout_folder, from_checkout
from provlsp.output.json import place
from provlsp.output.summary import coverage_lines, totals_line

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}


def render(results: Results) -> str:
    checkout = checkout_folder()
    # GitHub shows only a step's first few annotations, so the gravest come first.
    findings = sorted(results.findings, key=lambda finding: list(_COMMANDS).index(finding.severity))
    lines = [_annotation(finding, checkout) for finding in findings if finding.severity != "info"]
    lines += [f"::notice title=provlsp could not check::{_data(note)}" for note in results.not_checked]
    lines += [_annotation(finding, checkout) for finding in findings if finding.severity == "info"]
    # The runner also obeys the older ##[command] form, anywhere in a plain line.
    lines += [line.replace("##[", "## [") for line in coverage_lines(results)]
    return "\n".join([*lines, totals_line(results), ""])


def _annotation(finding: Finding, checkout: str | None) -> str:
    at = place(finding.location)
    path = from_checkout(finding.location.source.path, checkout)
    properties = {
        "title": f"provlsp ({finding.rule})",
        "file": path,
        "line": at["line"],
        "endLine": at["end_line"],
    }
    if at["line"] == at["end_line"]:  # columns are refused on a range of lines
        properties |= {"col": at["column"], "endColumn": at["end_column"]}
    listed = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
    # The log shows the message alone, so it repeats the place.
    message = f"{path}:{at['line']}: {finding.message}"
    return f"::{_COMMANDS[finding.severity]} {listed}::{_data(message)}"


def _data(text: str) -> str:
    return for_terminal(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
