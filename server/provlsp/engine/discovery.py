"""From marks to projects."""

from __future__ import annotations

from collections.abc import Collection

from provlsp.core.files import Files
from provlsp.core.format import Search
from provlsp.core.project import Project
from provlsp.engine.formats import FORMATS
from provlsp.engine.settings import find_settings
from provlsp.engine.survey import Survey, marks_around


def discover(files: Files, survey: Survey, named: Collection[str]) -> list[Project]:
    """The projects in the survey, and those that own a `named` file or folder."""
    search = _search(files, survey, named)
    projects = [project for kind, path in survey.marks for project in FORMATS[kind].load(search, path)]
    for kind, path in {mark for each in named for mark in marks_around(files, each)} - survey.marks:
        projects += (project for project in FORMATS[kind].load(search, path) if any(map(project.owns, named)))
    projects += [project for each in FORMATS.values() for project in each.unmarked(search, projects)]
    distinct = {(project.anchor, project.kind): project for project in projects}
    return [distinct[key] for key in sorted(distinct)]


def idle_notes(files: Files, survey: Survey, named: Collection[str]) -> list[str]:
    search = _search(files, survey, named)
    return [note for kind, path in sorted(survey.marks) for note in FORMATS[kind].idle(search, path)]


def _search(files: Files, survey: Survey, named: Collection[str]) -> Search:
    return Search(files, survey.documents, named, lambda folder: find_settings(files, folder).settings)
