"""Drafting the settings entry that silences a warning."""

from __future__ import annotations

import json
import os

from provlsp.core.edits import appended
from provlsp.core.findings import Finding, Fix, NewFile
from provlsp.core.settings import Settings
from provlsp.engine.workspace import silence_id


def silence_fix(finding: Finding, settings: Settings, folder: str) -> Fix | None:
    """The reason is left blank, and the entry has no effect until a person writes it."""
    source = settings.source
    table = "tool.provlsp.silence" if source and source.path.endswith("pyproject.toml") else "silence"
    subject = silence_id(finding)
    entry = f'[[{table}]]\nrule = "{finding.rule}"\nid = {json.dumps(subject, ensure_ascii=False)}\nreason = ""\n'
    title = f"Silence {finding.rule} for {subject}, with a reason"
    if source is None:
        path = os.path.join(folder, "provlsp.toml")
        return None if os.path.lexists(path) else Fix(title, [NewFile(path, entry)])
    import tomllib

    try:
        tomllib.loads(f"{source.text}\n{entry}")
    except ValueError:  # the list is written inline, and TOML lets no table extend that
        return None
    return None if entry in source.text else Fix(title, [appended(source, "\n" * bool(source.text) + entry)])
