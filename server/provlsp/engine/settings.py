"""Finding the settings that apply to a folder."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from provlsp.core.files import Files, ancestors, read_start
from provlsp.core.findings import Finding
from provlsp.core.settings import Settings
from provlsp.core.text import TextFile


class FoundSettings(NamedTuple):
    settings: Settings
    findings: Sequence[Finding] = ()


def find_settings(files: Files, folder: str) -> FoundSettings:
    return next(filter(None, (settings_in(files, each) for each in ancestors(folder))), FoundSettings(Settings()))


def require_settings(files: Files, folder: str) -> None:
    """A command that fetches or writes must not run on half of its settings."""
    for finding in find_settings(files, folder).findings:
        from provlsp.core.jsondoc import error_at

        raise error_at(finding.location, finding.message)


def settings_in(files: Files, folder: str) -> FoundSettings | None:
    own = files.read(os.path.join(folder, "provlsp.toml"))
    if isinstance(own, TextFile):
        return own.derive(_parse)
    if own.cause != "missing" and files.exists(own.path):
        return FoundSettings(Settings(), [own.finding()])
    shared = files.read(os.path.join(folder, "pyproject.toml"))
    if isinstance(shared, TextFile):
        return shared.derive(_parse)
    is_ours = shared.cause == "undecodable" and b"tool.provlsp" in read_start(shared.path, 2**20)
    return FoundSettings(Settings(), [shared.finding()]) if is_ours else None


def _parse(source: TextFile) -> FoundSettings | None:
    is_shared = os.path.basename(source.path) == "pyproject.toml"
    if is_shared and "provlsp" not in source.text:
        return None
    from provlsp.engine.toml import TomlDocument

    document = TomlDocument(source, ("tool", "provlsp") if is_shared else ())
    if document.error:
        return FoundSettings(Settings(), [document.error]) if not is_shared or "tool.provlsp" in source.text else None
    if document.value is None:
        return None
    from provlsp.engine.settings_values import is_plainly_sound, settings_from

    if is_plainly_sound(document.value):
        return FoundSettings(settings_from(source, document.value))
    from provlsp.engine.settings_file import read_settings

    return FoundSettings(*read_settings(document))
