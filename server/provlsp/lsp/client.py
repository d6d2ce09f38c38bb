"""What the client can do and has asked for, and how to tell its user something."""

from __future__ import annotations

import re
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from provlsp.core.escape import for_terminal
from provlsp.core.policy import Policy

_OPTIONS = {
    "allowPrivateNetwork": False,
    "allowNetwork": True,
    "allowBrowser": True,
    "showResults": True,
    "statusNotifications": False,
}
# Of our own Markdown, in which all other text is escaped. Struck words keep their ~~, which has a meaning.
_MARKUP = r"\\(.)|[*`\[]|\]\([^)]*\)"


class Client:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.options = dict(_OPTIONS)

    def read_options(self, given: Any) -> None:
        for name, value in given.items() if isinstance(given, dict) else ():
            if name in _OPTIONS and isinstance(value, bool):
                self.options[name] = value
            else:
                fault = "must be true or false" if name in _OPTIONS else f"is not one of {', '.join(_OPTIONS)}"
                self.show(f"The initialization option {name} {fault}, so it is ignored.", types.MessageType.Warning)

    @property
    def policy(self) -> Policy:
        return Policy(*(self.options[name] for name in ("allowNetwork", "allowPrivateNetwork", "allowBrowser")))

    def can(self, capability: str) -> Any:
        value: Any = self.server.client_capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return value

    @property
    def file_operations(self) -> list[str]:
        """Neovim lists these without claiming `documentChanges`, and does carry them out."""
        return list(self.can("workspace.workspace_edit.resource_operations") or ())

    @property
    def takes_operations(self) -> bool:
        return bool(self.file_operations or self.can("workspace.workspace_edit.document_changes"))

    @property
    def encoding(self) -> str:
        chosen = self.server.workspace.position_encoding or types.PositionEncodingKind.Utf16
        return str(getattr(chosen, "value", chosen))

    def hover_content(self, markdown: str) -> types.MarkupContent:
        preferred, *_ = self.can("text_document.hover.content_format") or [types.MarkupKind.PlainText]
        if preferred == types.MarkupKind.Markdown:
            return types.MarkupContent(types.MarkupKind.Markdown, markdown)
        return types.MarkupContent(types.MarkupKind.PlainText, re.sub(_MARKUP, r"\1", markdown))

    def show(self, message: str, level: types.MessageType) -> None:
        self.server.window_show_message(types.ShowMessageParams(level, inert(f"provlsp: {message}")))

    def log_error(self, message: str) -> None:
        self.server.window_log_message(types.LogMessageParams(types.MessageType.Error, message))


def inert(message: str) -> str:
    """VS Code turns [text](command:...) in a message into a link that runs the command."""
    return "\n".join(map(for_terminal, message.split("\n"))).replace("](", "] (")
