"""Putting the server together, and following the client's documents and folders."""

from __future__ import annotations

import gc
import logging
import os
import sys
import traceback
from contextlib import suppress
from typing import Any, NoReturn

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from provlsp import __version__
from provlsp.documents.layout import SUFFIXES
from provlsp.lsp import navigation, overview
from provlsp.lsp.client import Client
from provlsp.lsp.code_actions import CodeActions
from provlsp.lsp.commands import Commands
from provlsp.lsp.convert import Buffer, Converter, path_of
from provlsp.lsp.life_cycle import StrictProtocol, exit_with
from provlsp.lsp.session import Session

_SUFFIXES = (*(suffix[1:] for suffix in SUFFIXES), "jsonl", "yaml", "yml", "toml")


class _Server(LanguageServer):
    session: Session
    was_shut_down = False

    def report_server_error(self, error: Exception, source: Any) -> None:
        if not isinstance(error, JsonRpcException):
            self.session.report_failure("".join(traceback.format_exception(error)))


def create_server() -> _Server:
    # Whole texts cannot drift from the editor's copy, as a series of increments can.
    server = _Server(
        "provlsp", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full, protocol_cls=StrictProtocol
    )
    session = server.session = Session(Client(server))
    _follow_documents(server, session)
    navigation.register(session)
    code_actions = CodeActions(session)
    code_actions.register()
    _follow_life_cycle(server, session, code_actions)
    Commands(session, code_actions).register()

    @server.feature("provlsp/evidence")
    async def evidence(*_: Any) -> dict[str, Any]:
        await session.surveyed.wait()
        return await session.ask(lambda now: overview.evidence(now, session.publisher.observed(now)))

    return server


def _follow_life_cycle(server: _Server, session: Session, code_actions: CodeActions) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        exit_with(params.process_id)
        session.client.read_options(params.initialization_options)
        code_actions.fit_to_client()
        uris = [folder.uri for folder in params.workspace_folders or ()] or [server.workspace.root_uri]
        session.roots = frozenset(filter(None, map(path_of, uris)))

    @server.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        session.start()
        if session.client.can("workspace.did_change_watched_files.dynamic_registration"):
            session.spawn(_ask_to_watch(server))

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def change_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        added, removed = (
            {path_of(each.uri) for each in folders} for folders in (params.event.added, params.event.removed)
        )
        session.roots = frozenset(filter(None, (session.roots - removed) | added))
        session.request_poll()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def change_files(params: types.DidChangeWatchedFilesParams) -> None:
        session.forget(filter(None, (path_of(change.uri) for change in params.changes)))

    @server.feature(types.SHUTDOWN)
    def shutdown(*_: Any) -> None:
        server.was_shut_down = True
        session.stop()


async def _ask_to_watch(server: LanguageServer) -> None:
    watchers = [types.FileSystemWatcher(f"**/*.{{{','.join(_SUFFIXES)}}}")]
    options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
    registration = types.Registration("provlsp-files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
    with suppress(JsonRpcException):  # polling covers a refusal
        await server.client_register_capability_async(types.RegistrationParams([registration]))


def _follow_documents(server: _Server, session: Session) -> None:
    def store(uri: str, text: str, version: int) -> None:
        path = path_of(uri)
        if path and path.lower().rpartition(".")[2] in _SUFFIXES and not path.lower().endswith(".docx"):
            session.buffers[path] = Buffer(path, text, uri, version)
            session.request_check()

    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        store(params.text_document.uri, params.text_document.text, params.text_document.version)

    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        uri, version = params.text_document.uri, params.text_document.version
        for change in params.content_changes:
            old, text = session.buffers.get(path_of(uri) or ""), change.text
            if old and isinstance(change, types.TextDocumentContentChangePartial):
                convert = Converter(session.client.encoding, {})
                start, end = (convert.offset(old, at) for at in (change.range.start, change.range.end))
                text = old.lead + old.text[:start] + text + old.text[end:]
            store(uri, text, version)

    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        path = path_of(params.text_document.uri)
        if path and session.buffers.pop(path, None):
            session.forget([path])

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        path = path_of(params.text_document.uri)
        if path in session.buffers:
            session.buffers[path].was_on_disk = True
        session.forget(filter(None, [path]))

    # pygls's own handlers split lines wrongly, and keep a future alive for every notification.
    server.protocol.fm.add_builtin_feature(types.TEXT_DOCUMENT_DID_OPEN, did_open)
    server.protocol.fm.add_builtin_feature(types.TEXT_DOCUMENT_DID_CHANGE, did_change)
    server.protocol.fm.add_builtin_feature(types.TEXT_DOCUMENT_DID_CLOSE, did_close)


def serve() -> NoReturn:
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    # Threads that read files would otherwise wait 5 ms for each call while another one computes.
    sys.setswitchinterval(0.001)
    server = create_server()
    # Left alone, the collector would go over the protocol's classes and every receipt at each edit of a long ledger.
    gc.freeze()
    gc.set_threshold(100_000)
    protocol_stream, sys.stdout = sys.stdout.buffer, sys.stderr
    server.start_io(stdout=protocol_stream)
    # A walk or a check may still be under way, and Python would wait for its thread.
    os._exit(0 if server.was_shut_down else 1)
