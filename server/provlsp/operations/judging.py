"""The step of verifying in which a model judges the statements."""

from __future__ import annotations

import os
from collections.abc import Sequence

from provlsp.core.errors import UserError
from provlsp.core.files import shown
from provlsp.documents.model.assessment import Assessment
from provlsp.operations.base import Host
from provlsp.operations.documents import Given, Opened


def is_model_wanted(opened: Sequence[Opened], asked: bool | str) -> bool:
    return bool(asked) or any(each.context.settings.documents.model for each in opened)


async def judge_by_model(given: Given, asked: bool | str, host: Host) -> dict[str, list[str]]:
    """Returns what could not be checked, by the document's path."""
    from provlsp.documents.actions.judging import judge_statements, model_for

    unchecked = {}
    for each in given.open(host):
        assessment = each.project.assessment(each.context) if is_model_wanted([each], asked) else None
        if isinstance(assessment, Assessment):
            model = model_for(_named(each, asked, host))
            if left := await judge_statements(assessment, each.project.store(each.context), model, host.progress):
                unchecked[each.project.anchor] = [f"{shown(each.project.anchor)}: {left}"]
    return unchecked


def _named(opened: Opened, asked: bool | str, host: Host) -> str | None:
    """A model's name, or its folder's absolute path. In the settings, a folder starts at theirs."""
    settings = opened.context.settings
    if isinstance(asked, str) and asked:
        name, path = asked, os.path.expanduser(asked)
    elif isinstance(name_in_settings := settings.documents.model, str) and settings.source:
        name = name_in_settings
        path = os.path.join(os.path.dirname(settings.source.path), os.path.expanduser(name))
    else:
        return None
    if os.path.isdir(folder := host.path(path)):
        return folder
    if os.path.isabs(name) or name.startswith((".", "~")):
        raise UserError(f"{shown(folder)} is no folder. Name a model's folder, or a model on Hugging Face.")
    return name
