"""The code-action menu: quick fixes, fix-all, silencing, and the projects' commands."""

from __future__ import annotations

import itertools
import os
import traceback
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher

from lsprotocol import types

from provlsp.core.findings import Edit, Finding, Fix, Move, NewFile
from provlsp.core.text import TextFile, split_lines
from provlsp.engine.fixing import fix_safely
from provlsp.engine.silencing import silence_fix
from provlsp.lsp.analysis import Analysis
from provlsp.lsp.convert import path_of
from provlsp.lsp.navigation import command_of
from provlsp.lsp.publish import Shown
from provlsp.lsp.session import Session

APPLY_FIX = "provlsp.applyFix"
FIX_ALL = "source.fixAll.provlsp"
_QUICK_FIX = types.CodeActionKind.QuickFix.value
# Editors ask for actions whenever the cursor moves, so a very large edit is sent only once it is chosen.
_MAX_INLINE_CHANGES = 200
_MAX_FINDINGS = 30
_MAX_DEFERRED = 8 * _MAX_FINDINGS

# A command goes bare: clients built on lsprotocol misread a code action that carries one.
Offer = types.CodeAction | types.Command


class CodeActions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._numbers = itertools.count(1)
        self.deferred: dict[int, Fix] = {}

    def register(self) -> None:
        server = self._session.client.server

        @server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
        async def code_action(params: types.CodeActionParams) -> list[Offer]:
            try:
                path = path_of(params.text_document.uri)
                return await self._session.ask_about(path, lambda analysis: list(self._actions(analysis, params)))
            except Exception:
                self._session.report_failure(traceback.format_exc())
                return []

        @server.feature(types.CODE_ACTION_RESOLVE)
        def resolve(action: types.CodeAction) -> types.CodeAction:
            """The last look at the disk: Neovim empties an existing file that it is told to create."""
            operations = (action.edit.document_changes if action.edit else None) or ()
            for path in (path_of(each.uri) for each in operations if isinstance(each, types.CreateFile)):
                if path and os.path.lexists(path):
                    message = f"{os.path.basename(path)} exists by now, so it was left alone."
                    self._session.client.show(message, types.MessageType.Warning)
                    action.edit = types.WorkspaceEdit(document_changes=[])
            return action

    def fit_to_client(self) -> None:
        """A client that takes only commands is told no more than that there are actions."""
        if self._can("code_action_literal_support"):
            options = types.CodeActionOptions([_QUICK_FIX, FIX_ALL], resolve_provider=self._can("resolve_support"))
            self._session.client.server.protocol.fm.feature_options[types.TEXT_DOCUMENT_CODE_ACTION] = options

    def _can(self, capability: str) -> bool:
        return bool(self._session.client.can(f"text_document.code_action.{capability}"))

    def _actions(self, analysis: Analysis, params: types.CodeActionParams) -> Iterator[Offer]:
        path = path_of(params.text_document.uri)
        source = analysis.workspace.files.read(path) if path else None
        if not isinstance(source, TextFile):
            return
        only = [str(getattr(kind, "value", kind)) for kind in params.context.only or [_QUICK_FIX]]
        if any(f"{FIX_ALL}.".startswith(f"{kind}.") for kind in only):
            yield from self._offer(analysis, _fix_all(analysis, source.path), kind=FIX_ALL)
        if _QUICK_FIX in only or "" in only:
            start, end = (analysis.convert.offset(source, at) for at in (params.range.start, params.range.end))
            seen = set()
            for action in self._quick_fixes(analysis, source, start, end):
                if action.title not in seen:
                    seen.add(action.title)
                    yield action

    def _quick_fixes(self, analysis: Analysis, source: TextFile, start: int, end: int) -> Iterator[Offer]:
        findings = _findings_near(analysis, source, start, end)
        for finding in findings:
            for fix in finding.fixes:
                yield from self._offer(analysis, fix, finding)
        for shelf in analysis.shelves():
            for action in self._session.publisher.sightings.actions(shelf, source.at(start)):
                yield command_of(action, analysis.convert)
        for editor, _ in analysis.editors(source.path):
            for fix in editor.rewrites(source, start):
                yield from self._offer(analysis, fix)
            for action in editor.actions(source, start):
                yield command_of(action, analysis.convert)
        if any(fix.safe for finding in findings for fix in finding.fixes):
            yield from self._offer(analysis, _fix_all(analysis, None))
        for project in analysis.workspace.owners(source.path)[:1]:
            settings = analysis.workspace.context(project.home).settings
            for finding in findings:
                if finding.severity == "warning":
                    yield from self._offer(analysis, silence_fix(finding, settings, project.root), finding)

    def _offer(
        self, analysis: Analysis, fix: Fix | None, finding: Finding | None = None, kind: str = _QUICK_FIX
    ) -> Iterator[Offer]:
        if fix is None or not fix.changes:
            return
        client = self._session.client
        created = [change.path for change in fix.changes if isinstance(change, NewFile)]
        is_large = len(fix.changes) > _MAX_INLINE_CHANGES and kind != FIX_ALL
        takes_edits = self._can("code_action_literal_support")
        # Only the editor can move a file, whose tab must follow it.
        moves = any(isinstance(change, Move) for change in fix.changes)
        if moves and not (takes_edits and "rename" in client.file_operations):
            return
        if not takes_edits or (is_large and not moves) or (created and "create" not in client.file_operations):
            number = next(self._numbers)
            self.deferred[number] = fix
            self.deferred.pop(number - _MAX_DEFERRED, None)
            yield types.Command(title=fix.title, command=APPLY_FIX, arguments=[{"fix": number}])
        elif not any(os.path.lexists(path) for path in created):
            yield types.CodeAction(
                title=fix.title,
                kind=kind,
                diagnostics=[Shown.of(finding, analysis.convert).diagnostic()] if finding else None,
                is_preferred=(finding is not None and fix.safe and self._can("is_preferred_support")) or None,
                edit=analysis.convert.workspace_edit(fix, as_operations=client.takes_operations),
            )


def _findings_near(analysis: Analysis, source: TextFile, start: int, end: int) -> list[Finding]:
    """Those in the range first, then the others on its lines."""
    first, last = source.line(source.position(start)[0]).start, source.line(source.position(end)[0]).end
    findings = analysis.results.by_path.get(source.path, ())
    near = [finding for finding in findings if finding.location.start <= last and finding.location.end >= first]
    near.sort(
        key=lambda finding: (finding.location.start > end or finding.location.end < start, finding.location.start)
    )
    return near[:_MAX_FINDINGS]


def _fix_all(analysis: Analysis, only: str | None) -> Fix:
    texts = fix_safely(analysis.workspace, analysis.results, only).texts
    return Fix("Fix all that is safe", list(_as_edits(texts)), safe=True)


def _as_edits(texts: Mapping[TextFile, str]) -> Iterator[Edit]:
    """Whole lines, and only those that differ, so that cursors and folds stay where they are."""
    for source, text in texts.items():
        old, new = split_lines(source.text), split_lines(text)
        starts = [0, *itertools.accumulate(map(len, old))]
        if len(old) == len(new):
            changes = [(index, index + 1, index, index + 1) for index in range(len(old)) if old[index] != new[index]]
        else:
            changes = [span[1:] for span in SequenceMatcher(None, old, new).get_opcodes() if span[0] != "equal"]
        for first, stop, new_first, new_stop in changes:
            yield Edit(source.at(starts[first], starts[stop]), "".join(new[new_first:new_stop]))
