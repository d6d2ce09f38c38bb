"""What the protocol asks of a server before `initialize`, after `shutdown`, and once its editor is gone."""

from __future__ import annotations

import os
import threading
import time
from typing import Any

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol

_WATCH_SECONDS = 1


class StrictProtocol(LanguageServerProtocol):
    """pygls would run such requests on a server that is not set up, or never answer them."""

    _is_initialized = False

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        self._is_initialized |= method == types.INITIALIZE
        if method in (None, types.EXIT) or (self._is_initialized and not self._shutdown):
            super().handle_message(message)
        elif hasattr(message, "id"):
            error = (
                types.ResponseError(types.ErrorCodes.InvalidRequest, "The server has been shut down.")
                if self._is_initialized
                else types.ResponseError(types.ErrorCodes.ServerNotInitialized, "Send initialize first.")
            )
            self._send_response(message.id, None, error)


def exit_with(process_id: int | None) -> None:
    """A crashed editor may leave our input open, in the hands of another of its children.

    A process that is not there from the start lives in another container or machine. On Windows, a signal cannot ask.
    """
    if process_id and process_id > 0 and os.name == "posix" and _is_alive(process_id):
        threading.Thread(target=_watch, args=(process_id,), name="editor", daemon=True).start()


def _watch(process_id: int) -> None:
    while _is_alive(process_id):
        time.sleep(_WATCH_SECONDS)
    os._exit(1)


def _is_alive(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except PermissionError:
        return True
    except (OSError, OverflowError):
        return False
    return True
