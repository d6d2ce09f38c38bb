"""What the settings have given up since the base, and which weakenings they excuse."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from provlsp.core.files import is_within, shown
from provlsp.core.findings import Finding
from provlsp.core.gate import Change, moved
from provlsp.core.gate_rules import EVIDENCE_WEAKENED
from provlsp.core.settings import Settings
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import quoted
from provlsp.engine.settings_values import level_of
from provlsp.engine.toml import Path, TomlDocument
from provlsp.engine.workspace import silence_id, with_settings

_LEVELS = ("off", "info", "warning", "error")


def weakened_settings(change: Change) -> Iterator[Finding]:
    """Each project's are compared, so a nearer settings file or a move under another shows too."""
    seen = set()
    for project in change.after.projects if change.before.projects else ():
        anchor = change.then(project.anchor)
        home = moved(project.home, project.anchor, anchor)
        old, new = change.before.context(home).settings, change.after.context(project.home).settings
        if not (old.source and is_within(old.source.path, change.base)):
            # Settings above the repository were the same then.
            is_above = new.source and not is_within(new.source.path, change.top)
            old = new if is_above else Settings()
        if (old.source, new.source) not in seen:
            seen.add((old.source, new.source))
            yield from _given_up(old, new, project.anchor)


def _given_up(old: Settings, new: Settings, anchor: str) -> Iterator[Finding]:
    for rule in sorted({*old.levels, *new.levels}):
        then, now = level_of(rule, old.levels), level_of(rule, new.levels)
        if _LEVELS.index(now) < _LEVELS.index(then):
            message = f"The rule {rule} is lowered from {then} to {now}, as for {shown(anchor)}. Restore its level."
            yield EVIDENCE_WEAKENED.at(_place(new, ("rules", rule), anchor), message, rule)
    for index, ((rule, subject), reason) in enumerate(new.silenced.items()):
        if (rule, subject) not in old.silenced and rule != EVIDENCE_WEAKENED.name:
            message = f"{rule} is newly silenced for {quoted(subject)} ({quoted(reason, 200)}). Mend what it found."
            yield EVIDENCE_WEAKENED.at(_place(new, ("silence", index, "rule"), anchor), message, subject)


def _place(settings: Settings, path: Path, anchor: str) -> Location:
    if (source := settings.source) is None:
        return TextFile(anchor, "").at()
    return TomlDocument(source, ("tool", "provlsp") * source.path.endswith("pyproject.toml")).locate(path)


def excused(findings: Iterable[Finding], change: Change) -> Iterator[Finding]:
    """A weakening that is silenced becomes a note with its reason. Other findings are treated as any are."""
    for finding in findings:
        settings = change.after.context(os.path.dirname(finding.location.source.path)).settings
        if finding.rule != EVIDENCE_WEAKENED.name:
            yield from filter(None, [with_settings(finding, settings)])
        elif reason := settings.silenced.get((finding.rule, silence_id(finding))):
            yield finding._replace(severity="info", message=f"{finding.message} Silenced: {quoted(reason, 300)}")
        else:
            remedy = f"If it is right, silence it with a reason, under the id {quoted(silence_id(finding), 300)}."
            yield finding._replace(message=f"{finding.message} {remedy}")
