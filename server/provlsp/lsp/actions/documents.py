"""Verifying documents."""

from __future__ import annotations

import os
from contextlib import suppress

from provlsp.core.errors import UserError
from provlsp.documents.project import DocumentProject
from provlsp.lsp.actions.call import Call, Outcome
from provlsp.lsp.convert import path_of
from provlsp.operations.base import Question
from provlsp.operations.documents import DocumentsResult
from provlsp.operations.verify_documents import OPERATION

_SAVED = (".html", ".htm", ".mhtml", ".mht", ".pdf")
_MOST_CHOICES = 5


async def verify(call: Call) -> Outcome:
    return _outcome(await call.run(OPERATION, "only", "refresh", "model", paths=_documents(call)))


async def read_saved(call: Call) -> Outcome:
    source, given = call.arguments.get("source"), call.arguments.get("fromFile")
    if not isinstance(source, str) or call.path is None:
        raise UserError('Give the document as "uri", and the address, DOI or key of one of its sources as "source".')
    path = path_of(given)
    if given is not None and path is None:
        raise UserError('"fromFile" must be the file: URI of a page that you saved.')
    if path is None and call.host.prompts:
        path = await _choose_saved(call, source, os.path.dirname(call.path))
    if path is None:
        message = f"Save {source} from your browser, beside the document or among your downloads, and try again."
        return Outcome(False, message, data={"needs": ["fromFile"]})
    return _outcome(await call.run(OPERATION, paths=_documents(call), saved={source: path}, only=[]))


def _documents(call: Call) -> list[str]:
    """A chapter or a bibliography stands for the verified documents that use it, and no path for them all."""
    projects = call.host.workspace([call.path] if call.path else []).projects
    verified = [each.anchor for each in projects if isinstance(each, DocumentProject) and each.exists()]
    if call.path in verified or (call.path and not verified and not os.path.isdir(call.path)):
        return [call.path]
    if not verified:
        raise UserError("No document here was verified yet. Open one, and run the command from there.")
    return verified


async def _choose_saved(call: Call, source: str, folder: str) -> str | None:
    """For a client with no file picker: the newest pages beside the document and among the downloads."""
    from platformdirs import user_downloads_dir

    times: dict[str, float] = {}
    for place in (folder, user_downloads_dir()):
        with suppress(OSError), os.scandir(place) as entries:
            times |= {each.path: each.stat().st_mtime for each in entries if each.name.lower().endswith(_SAVED)}
    newest = sorted(times, key=lambda path: -times[path])[:_MOST_CHOICES]
    names = [os.path.basename(path) if os.path.dirname(path) == folder else path for path in newest]
    chosen = await call.host.ask(Question(f"Which file is your copy of {source}?", names)) if newest else None
    return None if chosen is None else newest[chosen]


def _outcome(result: DocumentsResult) -> Outcome:
    return Outcome(result.ok, result.summary(), data={"counts": result.counts})
