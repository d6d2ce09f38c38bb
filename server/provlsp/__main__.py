"""The `provlsp` program."""

import gc
import os
import sys
from contextlib import suppress


def console() -> None:
    # A check builds its data once and exits. Collecting cycles and tidying up would take a quarter of its time.
    is_brief = sys.argv[1:2] in (["check"], ["check-library"])
    if is_brief:
        gc.disable()
    else:
        # Otherwise it would go over the modules again and again while they are imported.
        gc.set_threshold(100_000)
        # A request or a write would otherwise wait 5 ms at each step while another thread parses a page.
        sys.setswitchinterval(0.001)
    # httpx loads its own command line, with click, rich and pygments, unless that import fails.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
    from provlsp.cli.main import main

    status = main()
    if is_brief or sys.argv[1:2] == ["verify"]:  # it has closed all that it opened
        with suppress(OSError):
            sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
    gc.freeze()  # spares the last collection, of what the exit frees anyway
    sys.exit(status)


if __name__ == "__main__":
    console()
