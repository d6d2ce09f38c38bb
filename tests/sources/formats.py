"""Asking each format about one address."""

import asyncio

from provlsp.core.files import Files
from provlsp.core.text import TextFile
from provlsp.library.actions import capture, refetch
from provlsp.library.model.layout import LibraryFiles, LibraryPaths
from provlsp.library.model.receipt import Receipt
from provlsp.refs.actions.verification import Options, verify
from tests.sources.pages import QUOTE, reader
from tests.support.project import write_files

HEADER = "| Claim ID | Domain | Statement | URL | Published | Accessed | Status | Dependents |\n" + "| --- " * 8 + "|\n"


def run(action, browser):
    async def with_reader():
        async with reader(browser=browser) as sources:
            return await action(sources)

    return asyncio.run(with_reader())


def captured(root, url, browser=False, quote=QUOTE):
    write_files(root, {"research/library/sources.md": HEADER})
    library = LibraryFiles(LibraryPaths(str(root / "research/library/sources.md")), Files())
    visit = run(lambda sources: capture.fetch_page(url, reader=sources), browser)
    return capture.plan(library, library, capture.Request("CLAIM-1", url, quote, "No harm.", "Fruit"), visit)


def refetched(url, browser=False):
    target = refetch.Target(
        "CLAIM-1", "sources.md", url, receipt=Receipt(TextFile("", f"url: {url}\nexcerpt: {QUOTE}\n"))
    )
    return run(lambda sources: refetch.refetch([target], lambda *_: None, reader=sources), browser)[0]


def verified(desk, url, browser=False):
    desk.manifest({"id": "a", "source": "generic-html", "locator": {"url": url}, "assert": {"contains": QUOTE}})
    run(lambda sources: verify(Files(), desk.layout, Options(), lambda *_: None, reader=sources), browser)
    return desk.read()["records"][0]
