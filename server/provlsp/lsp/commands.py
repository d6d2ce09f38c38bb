"""`workspace/executeCommand`: choosing the project, running the job, and telling the user how it ended."""

from __future__ import annotations

import os
import traceback
from collections.abc import Mapping
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from provlsp.core.errors import UserError
from provlsp.core.files import is_within
from provlsp.core.project import Project
from provlsp.core.remedies import reworded
from provlsp.core.wording import counted
from provlsp.documents.editor.invitation import VERIFY, may_be_verified
from provlsp.engine.workspace import Workspace
from provlsp.lsp.actions.call import Call, Outcome
from provlsp.lsp.actions.table import COMMANDS
from provlsp.lsp.code_actions import APPLY_FIX, CodeActions
from provlsp.lsp.convert import Converter, path_of
from provlsp.lsp.host import EditorHost
from provlsp.lsp.jobs import EditorJob, apply_fix
from provlsp.lsp.session import Session

_NAMES = [*COMMANDS, APPLY_FIX]


class Commands:
    def __init__(self, session: Session, code_actions: CodeActions) -> None:
        self._session = session
        self._code_actions = code_actions

    def register(self) -> None:
        features = self._session.client.server.protocol.fm
        # pygls's own dispatcher lets a cancelled command run to its end.
        features.add_builtin_feature(types.WORKSPACE_EXECUTE_COMMAND, self._execute)
        features.commands.update(dict.fromkeys(_NAMES, self._execute))

    async def _execute(self, params: types.ExecuteCommandParams) -> dict[str, Any]:
        if params.command not in _NAMES:
            raise JsonRpcInvalidParams(f"{params.command} is not a command of provlsp.")
        session, client = self._session, self._session.client
        try:
            outcome = await self._outcome(params)
        except UserError as error:
            outcome = Outcome(False, str(error))
        except Exception as error:
            client.log_error(traceback.format_exc())
            outcome = Outcome(False, f"The command failed inside provlsp ({type(error).__name__}). See the log.")
        cancelled, outcome = outcome is None, outcome or Outcome(False, "Cancelled.")
        outcome = outcome._replace(message=reworded(outcome.message, "editor"))
        await session.ask(lambda _: session.publisher.observe(outcome.observations))
        await session.catch_up()
        session.request_check()
        if client.options["showResults"] and not cancelled:
            where = f" See {outcome.report}" if outcome.report else ""
            client.show(outcome.message + where, types.MessageType.Info if outcome.ok else types.MessageType.Warning)
        report = Converter(client.encoding, session.buffers).uri(outcome.report) if outcome.report else None
        result = {"ok": outcome.ok, "message": outcome.message, "report": report, "cancelled": cancelled}
        return {**result, "data": dict(outcome.data)}

    async def _outcome(self, params: types.ExecuteCommandParams) -> Outcome | None:
        session, command = self._session, params.command
        arguments = params.arguments[0] if params.arguments else None
        if not isinstance(arguments := arguments or {}, dict):
            raise UserError(f'{command} takes one object, such as {{"uri": "file:///..."}}.')
        path = path_of(arguments.get("uri"))
        if arguments.get("uri") is not None and path is None:
            raise UserError(f'"uri" must be a file: URI. Save the file, then run {command} again.')
        if command == APPLY_FIX:
            return await self._apply_deferred(arguments)
        if command == "provlsp.verify" and await session.ask(lambda now: _means_document(now.workspace, path)):
            command = VERIFY
        entry, project = COMMANDS[command], None
        if entry.needs:
            project = await self._project_for(command, path)
        elif command == "provlsp.init" and path is None and len(session.roots) == 1:
            path = min(session.roots)
        else:
            await session.catch_up()
        job = EditorJob(session, project.home if project else os.getcwd(), path)
        call = Call(arguments, path, EditorHost(job, session.client.policy, job.notify))
        return await job.run(entry.title, params.work_done_token, lambda: entry.run(project, call))

    async def _project_for(self, command: str, path: str | None) -> Project:
        def fitting(workspace: Workspace) -> list[Project]:
            if path:
                workspace = Workspace(workspace.files, workspace.survey, [*workspace.named, path])
                if owners := [project for project in workspace.owners(path) if command in project.commands]:
                    return owners[:1]
            projects = [project for project in workspace.projects if command in project.commands]
            if path is None:
                return [project for project in projects if project.kind != "proposal"]
            around = [project for project in projects if is_within(path, project.root)]
            innermost = sorted(around, key=lambda project: -len(project.root))[:1]
            return innermost or [project for project in projects if is_within(project.anchor, path)]

        found = await self._session.ask(lambda analysis: fitting(analysis.workspace)) if path else []
        if len(found) != 1:
            await self._session.catch_up()
            found = await self._session.ask(lambda analysis: fitting(analysis.workspace))
        needed = COMMANDS[command].needs
        if not found:
            raise UserError(f"There is no {needed} {f'at {path}' if path else 'in the workspace'}. Open one first.")
        if len(found) > 1:
            raise UserError(f"{counted(len(found), 'project')} fit. Run the command from a file of the one you mean.")
        return found[0]

    async def _apply_deferred(self, arguments: Mapping[str, Any]) -> Outcome:
        number = arguments.get("fix")
        fix = self._code_actions.deferred.get(number) if isinstance(number, int) else None
        if fix is None:
            raise UserError("That fix is out of date. Open the menu again.")
        await apply_fix(self._session, fix)
        return Outcome(True, f"Done: {fix.title}.")


def _means_document(workspace: Workspace, path: str | None) -> bool:
    """As on the command line, `verify` takes a document too, unless it is only a file in a manifest's folder."""
    if path is None:
        return False
    projects = Workspace(workspace.files, workspace.survey, [*workspace.named, path]).projects
    if any(project.kind == "document" and project.anchor == path for project in projects):
        return True
    return may_be_verified(path) and not any(
        each.kind == "manifest" and is_within(path, each.root) for each in projects
    )
