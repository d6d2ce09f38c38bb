"""The one check that the command line and the server share."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import cast

from provlsp.core import remedies
from provlsp.core.context import Context
from provlsp.core.errors import UserError
from provlsp.core.files import Files, Unreadable, is_within, shown
from provlsp.core.findings import Finding, Severity
from provlsp.core.project import Checked, Project
from provlsp.core.settings import Settings
from provlsp.core.text import TextFile
from provlsp.documents.layout import is_document
from provlsp.engine.discovery import discover, idle_notes
from provlsp.engine.formats import FORMATS
from provlsp.engine.results import Results
from provlsp.engine.settings import find_settings
from provlsp.engine.survey import DOCUMENT_SUFFIXES, Survey, Walker


class Workspace:
    """A frozen view: the files, the folders surveyed, and the files named or open, each standing for its project.

    `survey_more` is asked for a project's folder that lies outside the survey. By default that folder is walked.
    """

    def __init__(
        self,
        files: Files,
        survey: Survey,
        named: Collection[str] = (),
        survey_more: Callable[[str], Survey] | None = None,
    ) -> None:
        self.files = files
        self.survey = survey
        self.named = named
        self._survey_more = survey_more
        # A command's paths were asked for. An editor's open files are just open.
        self._demanded = () if survey_more else named

    @classmethod
    def of_paths(cls, paths: Iterable[str], files: Files | None = None) -> Workspace:
        """What a command's path arguments stand for."""
        absolute = [os.path.abspath(path) for path in paths]
        for path in absolute:
            if not os.path.lexists(path):
                raise UserError(f"{shown(path)} does not exist. Check the path.")
        files = files or Files()
        return cls(files, Walker().survey(files, list(filter(os.path.isdir, absolute))), absolute)

    def over(self, files: Files) -> Workspace:
        return Workspace(files, self.survey, self.named, self._survey_more)

    @cached_property
    def projects(self) -> list[Project]:
        return discover(self.files, self.survey, self.named)

    def owners(self, path: str) -> list[Project]:
        """The innermost first."""
        owning = [project for project in self.projects if project.owns(path)]
        return sorted(owning, key=lambda project: (project.anchor != path, -len(project.root)))

    def context(self, folder: str) -> Context:
        return Context(self.files, find_settings(self.files, folder).settings, time.time(), self._documents)

    def check(self, unchanged: Iterable[Checked] = ()) -> Results:
        """`unchanged` are earlier results that still hold."""
        earlier = {(checked.project.kind, checked.project.anchor): checked for checked in unchanged}
        results = [earlier.get((each.kind, each.anchor)) or self.check_project(each) for each in self.projects]
        folders = {project.home for project in self.projects}
        folders.update(os.path.dirname(path) for path in self.named if path.endswith(".toml"))
        return Results(
            results,
            [finding for folder in folders for finding in find_settings(self.files, folder).findings],
            [f"{shown(folder.path)} {folder.reason}" for folder in self.survey.unlisted] + self._idle_paths(),
        )

    def _idle_paths(self) -> list[str]:
        """A job that names two folders must not turn green because one of them has lost its project."""
        notes = idle_notes(self.files, self.survey, self.named)
        start = f"To check its citations, run {remedies.VERIFY_DOCUMENT}."
        for path in self._demanded if self.projects else ():
            owners = [project for project in self.projects if project.owns(path) or is_within(project.anchor, path)]
            if not owners:
                notes.append(f"{shown(path)} holds no project and belongs to none." + f" {start}" * is_document(path))
            elif is_document(path) and self._is_unverified(path, owners):
                notes.append(f"{shown(path)} was never verified. {start}")
        return notes

    def _is_unverified(self, path: str, owners: Sequence[Project]) -> bool:
        """A library owns all the Markdown around it, and reads only the claims that it names."""
        from provlsp.documents.editor.invitation import awaits_verifying, seems_to_cite

        file = self.files.read(path) if awaits_verifying(path, owners) else None
        return isinstance(file, TextFile) and seems_to_cite(file)

    def check_project(self, project: Project) -> Checked:
        context = self.context(project.home)
        checked = Checked(project)
        try:
            project.check(context, checked)
        except Exception as error:
            checked.record_failure(f"of this {project.kind}", error)
        checked.account_for_refuted()
        if context.settings.levels or context.settings.silenced:
            _apply_settings(checked, context.settings)
        return checked

    def _documents(self, root: str) -> Mapping[str, Sequence[str]]:
        survey = self.survey
        if root not in survey.documents:
            survey = self._survey_more(root) if self._survey_more else Walker().survey(self.files, [root])
        inside = os.path.join(root, "")
        found = {
            folder: names for folder, names in survey.documents.items() if folder.startswith(inside) or folder == root
        }
        for path in filter(self.files.buffers.__contains__, self.named):
            folder, name = os.path.split(path)
            wanted = name.lower().endswith(DOCUMENT_SUFFIXES) and is_within(path, root) and not self._is_store(folder)
            if wanted and name not in found.get(folder, ()):
                found[folder] = sorted([*found.get(folder, ()), name])
        return found

    def _is_store(self, folder: str) -> bool:
        above, name = os.path.split(folder)
        names = self.files.listing(above)
        return not isinstance(names, Unreadable) and any(name in each.stores(above, names) for each in FORMATS.values())


def silence_id(finding: Finding) -> str:
    """What a `silence` entry calls this finding's subject."""
    return finding.subject or os.path.basename(finding.location.source.path)


def with_settings(finding: Finding, settings: Settings) -> Finding | None:
    """At the level that they give its rule. None if it is switched off or silenced."""
    level = settings.levels.get(finding.rule, finding.severity)
    if level == "off" or (level != "error" and (finding.rule, silence_id(finding)) in settings.silenced):
        return None
    return finding if level == finding.severity else finding._replace(severity=cast(Severity, level))


def _apply_settings(checked: Checked, settings: Settings) -> None:
    results = [(finding, with_settings(finding, settings)) for finding in checked.findings]
    checked.silenced += [finding for finding, kept in results if not kept and not finding.mirror]
    checked.findings = [kept for _, kept in results if kept]
