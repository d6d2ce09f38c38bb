"""For people: each finding with its line, and the value underlined."""

from __future__ import annotations

from functools import cache

from provlsp.cli.style import Style
from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.core.findings import Finding
from provlsp.core.text import Location
from provlsp.core.wording import counted
from provlsp.engine.results import Results
from provlsp.output.summary import coverage_lines, totals_line

# A ledger row is often several screens wide, so only the part around the value is shown.
_BEFORE, _VALUE, _WIDTH = 36, 70, 110

_shown = cache(shown)


def render(results: Results) -> str:
    style = Style()
    lines = [line for finding in results.findings for line in _finding(finding, style)]
    lines += coverage_lines(results)
    totals = totals_line(results)
    if safe := sum(any(fix.safe for fix in finding.fixes) for finding in results.findings):
        totals += f" {counted(safe, 'finding')} can be mended with --fix."
    if results.fails(strict=True):
        return "\n".join([*lines, style(totals, "error" if results.fails() else "warning"), ""])
    return "\n".join([*lines, style(totals, "bold" if results.not_checked else "good"), ""])


def _finding(finding: Finding, style: Style) -> list[str]:
    location = finding.location
    number = str(location.line_number)
    margin = " " * len(number)
    lines = [
        f"{style(f'{finding.severity}[{finding.rule}]', finding.severity)}: "
        f"{style(for_terminal(finding.message), 'bold')}",
        f"{margin}{style('-->', 'frame')} {_place(location)}",
    ]
    before, value, after = _window(location)
    if before or value or after:
        carets = style("^" * max(_width(value), 1), finding.severity)
        lines.append(f"{style(number + ' |', 'frame')} {before}{value}{after}")
        lines.append(f"{margin} {style('|', 'frame')} {' ' * _width(before)}{carets}")
    notes = [f"{_place(related.location)}: {for_terminal(related.message)}" for related in finding.related]
    notes += [f"{'--fix' if fix.safe else 'in the editor'}: {for_terminal(fix.title)}" for fix in finding.fixes]
    return [*lines, *(f"{margin} {style('=', 'frame')} {note}" for note in notes), ""]


def _place(location: Location) -> str:
    line, column = location.source.position(location.start)
    return f"{for_terminal(_shown(location.source.path))}:{line + 1}:{column + 1}"


def _window(location: Location) -> tuple[str, str, str]:
    source, start, end = location
    line = source.line(location.line_number - 1)
    end = min(end, line.end)
    left = max(line.start, start - _BEFORE) if line.end - line.start > _WIDTH else line.start
    before = "…" * (left > line.start) + source.text[left:start]
    if end - start > _VALUE:
        return for_terminal(before), for_terminal(source.text[start : start + _VALUE]) + "…", ""
    right = min(line.end, max(end, left + _WIDTH))
    after = source.text[end:right] + "…" * (right < line.end)
    return for_terminal(before), for_terminal(source.text[start:end]), for_terminal(after)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from provlsp.core.width import display_width

    return display_width(text)
