"""Limits that a worker process sets on itself."""

import signal
import sys
from contextlib import suppress


def confine(seconds: int, memory: int) -> None:
    # Native code would not return to Python for Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        import resource

        # The limit on time also ends a worker whose parent was killed.
        for kind, limit in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_DATA, memory)):
            with suppress(OSError, ValueError):
                resource.setrlimit(kind, (limit, limit))
