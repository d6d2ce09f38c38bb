"""Finding an installed browser, and starting it with no way out."""

from __future__ import annotations

import os
import shutil
import socket
from contextlib import AsyncExitStack, suppress

from playwright.async_api import Browser, Error, async_playwright

from provlsp.sources.reading import Obstacle

PATH_VARIABLE, SANDBOX_VARIABLE = "PROVLSP_BROWSER", "PROVLSP_BROWSER_SANDBOX"
_PROGRAMS = ("google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge")
# Playwright knows where these are on each system. None is its own Chromium.
_CHANNELS = ("chrome", "msedge", None)
_ARGUMENTS = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-gpu",
    "--js-flags=--max-old-space-size=512",
]


async def launch(cleanup: AsyncExitStack) -> Browser | Obstacle:
    """Each start has a fresh profile, which Playwright removes."""
    # The proxy is a port that is held and never listens, so whatever the fetcher does not serve is refused:
    # WebSockets, workers, prefetches and the browser's own calls home.
    dead_end = cleanup.enter_context(socket.socket())
    dead_end.bind(("127.0.0.1", 0))
    try:
        playwright = await cleanup.enter_async_context(async_playwright())
    except Exception as error:  # its driver is a process, and Playwright has no narrower class for that one's end
        return _lacking(f"Playwright would not start ({str(error)[:100]})", "Install the browser extra again.")
    path = os.environ.get(PATH_VARIABLE) or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    for channel in (None,) if path else _CHANNELS:
        try:
            browser = await playwright.chromium.launch(
                executable_path=path,
                channel=channel,
                args=_ARGUMENTS,
                proxy={"server": f"http://127.0.0.1:{dead_end.getsockname()[1]}", "bypass": "<-loopback>"},
                chromium_sandbox=_has_sandbox(),
                handle_sigint=False,
            )
        except Error as error:
            if "sandboxing failed" in error.message or "No usable sandbox" in error.message:
                remedy = f"Allow it user namespaces or, if you trust the page, set {SANDBOX_VARIABLE}=off."
                return _lacking("the browser cannot start its sandbox here", remedy)
        else:
            cleanup.push_async_callback(_close, browser)
            return browser
    remedy = f"Install Chrome, Chromium or Edge, or name its program in {PATH_VARIABLE}."
    return _lacking(f"{path} would not start as a browser" if path else "no browser was found", remedy)


def _has_sandbox() -> bool:
    """Chromium has none for root, as in most containers."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return not is_root and os.environ.get(SANDBOX_VARIABLE, "").lower() != "off"


def _lacking(why: str, remedy: str) -> Obstacle:
    return Obstacle("needs-javascript", f"the page needs JavaScript, and {why}", remedy)


async def _close(browser: Browser) -> None:
    with suppress(Error):
        await browser.close()
