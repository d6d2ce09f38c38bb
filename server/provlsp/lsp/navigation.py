"""Hover, completion, navigation and formatting: the projects' answers, in the protocol's terms."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from provlsp.core.editor import Action, Editor
from provlsp.core.errors import UserError
from provlsp.core.escape import is_web_url
from provlsp.core.findings import Move
from provlsp.core.remedies import reworded
from provlsp.core.text import TextFile
from provlsp.lsp.analysis import Analysis
from provlsp.lsp.client import Client, inert
from provlsp.lsp.convert import Converter, path_of
from provlsp.lsp.session import Session

T = TypeVar("T")

_COMPLETION_KINDS = {
    "key": types.CompletionItemKind.Property,
    "value": types.CompletionItemKind.EnumMember,
    "reference": types.CompletionItemKind.Reference,
}


class RefusalError(JsonRpcException):
    """Reaches the user through the client's own handling of a failed request."""

    CODE = types.LSPErrorCodes.RequestFailed.value


class Request(NamedTuple):
    editor: Editor
    source: TextFile
    convert: Converter
    client: Client
    params: Any

    @property
    def offset(self) -> int:
        return self.convert.offset(self.source, self.params.position)


def register(session: Session) -> None:
    def answer(method: str, handler: Callable[[Request], T | None], options: object = None) -> None:
        async def respond(params: Any) -> T | None:
            path = path_of(params.text_document.uri)

            def first_answer(analysis: Analysis) -> T | None:
                editors = analysis.editors(path)
                requests = (
                    Request(editor, source, analysis.convert, session.client, params) for editor, source in editors
                )
                return next(filter(None, map(handler, requests)), None)

            try:
                if method in (types.TEXT_DOCUMENT_RENAME, types.TEXT_DOCUMENT_REFERENCES):
                    await session.catch_up()
                return await session.ask_about(path, first_answer)
            except UserError as error:
                raise RefusalError(inert(str(error))) from None
            except Exception:
                session.report_failure(traceback.format_exc())
                return None

        session.client.server.feature(method, options)(respond)

    answer(types.TEXT_DOCUMENT_HOVER, _hover)
    answer(types.TEXT_DOCUMENT_COMPLETION, _completion, types.CompletionOptions(trigger_characters=['"', "-"]))
    answer(types.TEXT_DOCUMENT_DEFINITION, _definition)
    answer(types.TEXT_DOCUMENT_REFERENCES, _references)
    answer(types.TEXT_DOCUMENT_PREPARE_RENAME, _prepare_rename)
    answer(types.TEXT_DOCUMENT_RENAME, _rename)
    answer(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, _symbols)
    answer(types.TEXT_DOCUMENT_DOCUMENT_LINK, _links)
    answer(types.TEXT_DOCUMENT_INLAY_HINT, _hints)
    answer(types.TEXT_DOCUMENT_FORMATTING, _formatting)
    answer(types.TEXT_DOCUMENT_CODE_LENS, _lenses)

    @session.client.server.feature(types.WORKSPACE_SYMBOL)
    async def workspace_symbols(params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        await session.surveyed.wait()
        return await session.ask(lambda analysis: list(_matching_symbols(analysis, params.query)))


def _hover(request: Request) -> types.Hover | None:
    hover = request.editor.hover(request.source, request.offset)
    if hover is None:
        return None
    content = request.client.hover_content(reworded(hover.markdown, "editor"))
    return types.Hover(content, request.convert.range(hover.location))


def _completion(request: Request) -> list[types.CompletionItem]:
    has_label_details = request.client.can("text_document.completion.completion_item.label_details_support")
    return [
        types.CompletionItem(
            label=each.label,
            kind=_COMPLETION_KINDS[each.kind],
            detail=each.detail or None,
            # An ID says little by itself, and `detail` shows only on the selected row.
            label_details=types.CompletionItemLabelDetails(description=each.detail)
            if has_label_details and each.kind == "reference"
            else None,
            documentation=each.documentation or None,
            sort_text=f"{index:06}",
            # Clients match this against the replaced text, opening quotation mark and all.
            filter_text=each.text.rstrip() if each.location.text.startswith('"') else each.label,
            text_edit=types.TextEdit(request.convert.range(each.location), each.text),
        )
        for index, each in enumerate(request.editor.completions(request.source, request.offset))
    ]


def _definition(request: Request) -> types.Location | None:
    target = request.editor.definition(request.source, request.offset)
    return request.convert.location(target) if target else None


def _references(request: Request) -> list[types.Location]:
    with_declaration = request.params.context.include_declaration
    found = request.editor.references(request.source, request.offset, with_declaration=with_declaration)
    return [request.convert.location(location) for location in found]


def _prepare_rename(request: Request) -> types.Range | None:
    name = request.editor.renameable(request.source, request.offset)
    return request.convert.range(name) if name else None


def _rename(request: Request) -> types.WorkspaceEdit | None:
    fix = request.editor.rename(request.source, request.offset, request.params.new_name)
    if fix is None:
        return None
    if any(isinstance(change, Move) for change in fix.changes) and "rename" not in request.client.file_operations:
        raise UserError(
            "This editor cannot move files in an edit, so the receipt would be left behind. Rename by hand."
        )
    return request.convert.workspace_edit(fix, as_operations=request.client.takes_operations)


def _symbols(request: Request) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    symbols, convert = request.editor.symbols(request.source), request.convert
    kind = types.SymbolKind.Key
    if not request.client.can("text_document.document_symbol.hierarchical_document_symbol_support"):
        return [types.SymbolInformation(convert.location(each.location), each.name, kind) for each in symbols]
    return [
        types.DocumentSymbol(
            each.name, kind, convert.range(each.location), convert.range(each.name_location), each.detail
        )
        for each in symbols
        if each.name.strip()
    ]


def _matching_symbols(analysis: Analysis, query: str, limit: int = 500) -> Iterable[types.SymbolInformation]:
    words = query.casefold().split()
    for checked in analysis.results.projects:
        context = analysis.workspace.context(checked.project.home)
        for item in checked.project.evidence(context, checked.findings, detailed=False):
            if limit and all(word in f"{item.id} {item.title}".casefold() for word in words):
                limit -= 1
                location = analysis.convert.location(item.location)
                yield types.SymbolInformation(location, item.id, types.SymbolKind.Key, container_name=item.title)


def _links(request: Request) -> list[types.DocumentLink]:
    convert = request.convert
    return [
        types.DocumentLink(convert.range(location), target if is_web_url(target) else convert.uri(target))
        for location, target in request.editor.links(request.source)
    ]


def _hints(request: Request) -> list[types.InlayHint]:
    hints = request.editor.hints(request.source)
    return [types.InlayHint(request.convert.range(hint.location).end, hint.label, padding_left=True) for hint in hints]


def _formatting(request: Request) -> list[types.TextEdit]:
    return [request.convert.text_edit(edit) for edit in request.editor.formatting(request.source)]


def _lenses(request: Request) -> list[types.CodeLens]:
    convert = request.convert
    return [
        types.CodeLens(convert.range(action.location), command_of(action, convert))
        for action in request.editor.lenses(request.source)
    ]


def command_of(action: Action, convert: Converter) -> types.Command:
    arguments = {"uri": convert.uri(action.location.source.path), **action.arguments}
    return types.Command(title=action.title, command=action.command, arguments=[arguments])
