"""The closing lines of a check: what was checked, what could not be, and the totals."""

from provlsp.core.escape import for_terminal
from provlsp.core.files import shown
from provlsp.core.wording import counted
from provlsp.engine.results import Results


def coverage_lines(results: Results) -> list[str]:
    lines = [f"Checked {shown(checked.project.anchor)}: {checked.summary or 'in part'}" for checked in results.projects]
    lines += [f"Not checked: {note}" for note in results.not_checked]
    return [for_terminal(line) for line in lines]


def totals_line(results: Results) -> str:
    parts = [counted(results.totals["error"], "error"), counted(results.totals["warning"], "warning")]
    if results.totals["info"]:
        parts.append(counted(results.totals["info"], "note"))
    if results.silenced:
        parts.append(f"{results.silenced:,} silenced")
    return ", ".join(parts) + "."
