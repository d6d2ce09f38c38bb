import os
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tools.editors import find_chromium

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
ADVICE = "Run these tests with 'python3 tools/dev.py e2e', which installs what they need."


@pytest.fixture(scope="session")
def browser():
    """One headless Chromium that can reach nothing but 127.0.0.1."""
    chromium = find_chromium() or pytest.fail(f"Chromium is missing. {ADVICE}", pytrace=False)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


def _installed(variable):
    return Path(os.environ.get(variable) or pytest.fail(f"{variable} is not set. {ADVICE}", pytrace=False))


@pytest.fixture(scope="session")
def editors():
    """The conda environment that holds code-server and Neovim."""
    return _installed("PROVLSP_E2E_EDITORS")


@pytest.fixture(scope="session")
def vsix():
    return _installed("PROVLSP_E2E_VSIX")
