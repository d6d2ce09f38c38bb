"""The commands that need no project of one kind."""

from __future__ import annotations

from provlsp.core.errors import UserError
from provlsp.lsp.actions.call import Call, Outcome, scratch_path
from provlsp.operations import operation


async def init(call: Call) -> Outcome:
    if call.path is None:
        raise UserError('Give the folder for the new library as "uri".')
    result = await call.run(operation("init"), path=call.path)
    return Outcome(True, result.summary(), result.ledger)


async def report(call: Call) -> Outcome:
    paths = [call.path] if call.path else []
    projects = call.host.workspace(paths).projects
    if not projects:
        raise UserError("There is nothing to report on. Open a document, library, manifest or pack first.")
    out = scratch_path(projects[0].anchor, "evidence-report.html")
    result = await call.run(operation("report"), paths=paths, out=out)
    return Outcome(result.ok, result.summary(), out)
