"""For people: each finding with its line, and the value underlined."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from provlsp.cli.style import Style
from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.core.findings import Finding
from provlsp.core.text import Location
from provlsp.core.wording import clipped, counted
from provlsp.engine.results import Results
from provlsp.output.summary import coverage_lines, totals_line

if TYPE_CHECKING:
    from provlsp.core.evidence import Passage

# A ledger row is often several screens wide, so only the part around the value is shown.
_BEFORE, _VALUE, _WIDTH = 36, 70, 110
_PASSAGE = 600

_shown = cache(shown)


def render(results: Results) -> str:
    return rendered(results, results.findings, coverage_lines(results))


def rendered(results: Results, findings: Iterable[Finding], coverage: Iterable[str]) -> str:
    style = Style()
    lines = [line for finding in findings for line in _finding(finding, style)]
    lines += coverage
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
        f"{margin}{style('-->', 'frame')} {place(location)}",
    ]
    before, value, after = _window(location)
    if before or value or after:
        carets = style("^" * max(_width(value), 1), finding.severity)
        lines.append(f"{style(number + ' |', 'frame')} {before}{value}{after}")
        lines.append(f"{margin} {style('|', 'frame')} {' ' * _width(before)}{carets}")
    notes = []
    for related in finding.related:
        if passage := getattr(related, "passage", None):
            lines.append(f"{margin} {style('=', 'frame')} {for_terminal(passage.caption)}:")
            lines += [f"{margin} {style('|', 'frame')} {line}" for line in _passage(passage, style)]
        else:
            notes.append(f"{place(related.location)}: {for_terminal(related.message)}")
    notes += [f"{'--fix' if fix.safe else 'in the editor'}: {for_terminal(fix.title)}" for fix in finding.fixes]
    return [*lines, *(f"{margin} {style('=', 'frame')} {note}" for note in notes), ""]


def _passage(passage: Passage, style: Style) -> list[str]:
    """With a few words of its own line on either side, which colour sets apart."""
    import textwrap

    before, after = passage.around(_BEFORE)
    before, own, after = map(for_terminal, (before, clipped(passage.text, _PASSAGE), after))
    lines, at = [], 0
    for line in textwrap.wrap(before + own + after, _WIDTH - 10, drop_whitespace=False, break_on_hyphens=False):
        start, end = (min(max(edge - at, 0), len(line)) for edge in (len(before), len(before) + len(own)))
        lines.append(line[:start].lstrip() + style(line[start:end].strip(), "bold") * (start < end) + line[end:])
        at += len(line)
    return [line.strip() for line in lines]


def place(location: Location) -> str:
    line, column = location.source.position(location.start)
    if location.source.path.lower().endswith(".docx"):
        return f"{for_terminal(_shown(location.source.path))}, paragraph {line + 1}"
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
