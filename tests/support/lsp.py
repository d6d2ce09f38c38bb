"""A scripted editor in front of the real server process. Files are named by their path from the root."""

import asyncio
import re
from functools import reduce
from pathlib import Path

import pytest_lsp
from lsprotocol import types
from pygls.uris import to_fs_path

from tests.support.project import COMMAND

WAIT_SECONDS = 40
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    """`answers` are the buttons to press when asked (None declines); `questions` records what was asked."""

    def __init__(self, root):
        self.root = Path(root)
        self.texts, self.versions, self.published = {}, {}, {}
        self.questions, self.answers, self.statuses = [], [], []
        self.client = client = pytest_lsp.make_test_lsp_client()
        # The stock handler forgets the version.
        del client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS]

        @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(params):
            self.published[self.name(params.uri)] = params

        @client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply_edit(params):
            self.apply_edit(params.edit)
            return types.ApplyWorkspaceEditResult(applied=True)

        @client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)
        def ask(params):
            self.questions.append(params)
            answer = self.answers.pop(0) if self.answers else 0
            return None if answer is None else params.actions[answer]

        client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
        client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda params: None)

        @client.feature("provlsp/status")
        def status(params):
            self.statuses.append(params)

        client.feature("provlsp/checked")(lambda params: None)

    async def start(self, *, profile="neovim", encoding="utf-16", roots=("",), options=None, command=None, lacking=()):
        self.encoding = encoding
        capabilities = pytest_lsp.client_capabilities(profile)
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        # Today's editors have this, and the recorded ones predate it.
        capabilities.text_document.completion.completion_item.label_details_support = True
        for name in lacking:
            *owners, last = name.split(".")
            setattr(reduce(getattr, owners, capabilities), last, None)
        await self.client.start_io(*(command or [*COMMAND, "server"]))
        folders = [types.WorkspaceFolder(self.uri(root), root or "root") for root in roots]
        self.initialized = await self.client.initialize_session(
            types.InitializeParams(capabilities, workspace_folders=folders or None, initialization_options=options)
        )
        return self

    async def stop(self):
        await asyncio.wait_for(self.client.shutdown_session(), WAIT_SECONDS)
        await self.client.stop()

    def uri(self, name):
        return (self.root / name).as_uri()

    def name(self, uri):
        path = Path(to_fs_path(uri))
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else str(path)

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def text(self, name):
        return self.texts[name] if name in self.texts else (self.root / name).read_bytes().decode("utf-8-sig")

    def open(self, name, text=None):
        self.texts[name] = self.text(name) if text is None else text
        self.versions[name] = self.versions.get(name, 0) + 1
        item = types.TextDocumentItem(self.uri(name), Path(name).suffix[1:], self.versions[name], self.texts[name])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, name, text):
        """Replace the whole buffer, without saving."""
        if name not in self.texts:
            return self.open(name, text)
        self.texts[name] = text
        self.versions[name] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[name], self.uri(name))
        change = types.TextDocumentContentChangeWholeDocument(text)
        return self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def replace(self, name, old, new):
        assert old in self.text(name)
        self.type(name, self.text(name).replace(old, new, 1))

    def save(self, name):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(self.texts[name].encode())
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.document(name)))

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(name)))

    async def until(self, condition):
        for _ in range(WAIT_SECONDS * 200):
            if result := condition():
                return result
            await asyncio.sleep(0.005)
        shown = {name: [(d.code, d.message) for d in each.diagnostics] for name, each in self.published.items()}
        raise AssertionError(f"Timed out with {shown}; log: {self.client.log_messages}")

    def diagnostics(self, name):
        return list(self.published[name].diagnostics) if name in self.published else []

    async def expect(self, name, *rules):
        """Wait until the file's latest text has exactly these rules, in any order; return the diagnostics."""

        def arrived():
            is_current = (
                name not in self.texts or getattr(self.published.get(name), "version", None) == self.versions[name]
            )
            return is_current and sorted(d.code for d in self.diagnostics(name)) == sorted(rules)

        await self.until(arrived)
        return self.diagnostics(name)

    def position(self, name, needle, shift=0):
        """Where `needle` first starts, moved on by `shift` characters."""
        text = self.text(name)
        lines = re.split(r"\r\n|\r|\n", text[: text.index(needle) + shift])
        codec, size = _UNITS[self.encoding]
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // size)

    def offset(self, text, position):
        lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)
        codec, size = _UNITS[self.encoding]
        head = lines[position.line].encode(codec)[: position.character * size].decode(codec)
        return len("".join(lines[: position.line])) + len(head)

    def covered(self, name, span):
        text = self.text(name)
        return text[self.offset(text, span.start) : self.offset(text, span.end)]

    async def request(self, method, name, needle=None, shift=0, **more):
        """Any `textDocument/` request, such as "hover", at `needle` if it takes a position."""
        method = f"textDocument/{method}"
        at = {} if needle is None else {"position": self.position(name, needle, shift)}
        params = types.METHOD_TO_TYPES[method][2](text_document=self.document(name), **at, **more)
        return await asyncio.wait_for(self.client.protocol.send_request_async(method, params), WAIT_SECONDS)

    async def actions(self, name, needle, only=None):
        at = self.position(name, needle)
        found = await self.request(
            "codeAction", name, range=types.Range(at, at), context=types.CodeActionContext([], only)
        )
        return {action.title: action for action in found or ()}

    async def choose(self, name, needle, title):
        """Carry out the code action whose title starts with `title`. Returns its command's result, if it has one."""
        actions = await self.actions(name, needle)
        action = next((action for text, action in actions.items() if text.startswith(title)), None)
        assert action, list(actions)
        if isinstance(action, types.Command):
            return await self.command(action.command, **action.arguments[0])
        return self.apply_edit(action.edit)

    async def command(self, command, **arguments):
        params = types.ExecuteCommandParams(command, [arguments])
        return await asyncio.wait_for(self.client.workspace_execute_command_async(params), WAIT_SECONDS)

    async def evidence(self):
        return (await self.client.protocol.send_request_async("provlsp/evidence", {})).projects

    def apply_edits(self, name, edits):
        text = self.text(name)
        spans = [(self.offset(text, e.range.start), self.offset(text, e.range.end), e.new_text) for e in edits]
        for start, end, new in sorted(spans, key=lambda span: span[:2])[::-1]:
            text = text[:start] + new + text[end:]
        self.type(name, text)

    def apply_edit(self, edit):
        """As editors do it: text edits land in unsaved buffers, and file operations on disk."""
        for uri, edits in (edit.changes or {}).items():
            self.apply_edits(self.name(uri), edits)
        for change in edit.document_changes or ():
            if isinstance(change, types.CreateFile):
                path = self.root / self.name(change.uri)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(exist_ok=False)
            elif isinstance(change, types.RenameFile):
                old, new = self.name(change.old_uri), self.name(change.new_uri)
                (self.root / old).rename(self.root / new)
                if old in self.texts:
                    self.open(new, self.texts[old])
                    self.close(old)
            else:
                self.apply_edits(self.name(change.text_document.uri), change.edits)
