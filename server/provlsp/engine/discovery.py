"""From marks to projects. A domain is imported only when something of its kind is there."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator

from provlsp.core.files import Files, read_start
from provlsp.core.project import Project
from provlsp.engine.survey import Mark, Survey, marks_around

_SNIFF_BYTES = 64 * 1024


def discover(files: Files, survey: Survey, named: Collection[str]) -> list[Project]:
    """The projects in the survey, and those that own a `named` file or folder."""
    around = {mark for path in named for mark in marks_around(files, path)} - survey.marks
    projects = [project for mark in survey.marks if (project := _recognise(files, mark))]
    for mark in around:
        if (project := _recognise(files, mark)) and any(project.owns(path) for path in named):
            projects.append(project)
    projects += _loose_proposals(files, survey, named, projects)
    return sorted(projects, key=lambda project: (project.anchor, project.kind))


def _recognise(files: Files, mark: Mark) -> Project | None:
    if mark.kind == "library":
        from provlsp.library.project import recognise

        return recognise(files, mark.path)
    if mark.kind == "manifest":
        from provlsp.refs.project import recognise as recognise_manifest

        return recognise_manifest(files, mark.path)
    from provlsp.cards.project import Pack

    return Pack(mark.path)


def _loose_proposals(files: Files, survey: Survey, named: Collection[str], projects: list[Project]) -> list[Project]:
    has_pack = any(project.kind == "pack" for project in projects)
    candidates = [
        path
        for path in {*_json_files(survey, every=has_pack), *(path for path in named if path.lower().endswith(".json"))}
        if (path in files.buffers or files.disk.load(path, _mentions_a_source))
        and not any(project.kind == "pack" and project.owns(path) for project in projects)
    ]
    if not candidates:
        return []
    from provlsp.cards.project import Pack, recognise_proposal

    packs = [project for project in projects if isinstance(project, Pack)]
    return [proposal for path in candidates if (proposal := recognise_proposal(files, path, packs))]


def _json_files(survey: Survey, *, every: bool) -> Iterator[str]:
    """Without a pack in sight, opening every JSON file of a repository would be wasted work."""
    for folder, names in survey.documents.items():
        for name in names:
            if name.endswith(".json") and (every or "override" in name.lower()):
                yield os.path.join(folder, name)


def _mentions_a_source(path: str) -> bool:
    start = read_start(path, _SNIFF_BYTES).replace(b"\0", b"")
    return b'"src_' in start and start.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")[:1] in b"[/"
