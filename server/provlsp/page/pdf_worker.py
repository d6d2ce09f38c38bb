"""A process that reads one PDF from its standard input, and prints its title and pages, or a fault, as JSON."""

import json
import signal
import sys
from contextlib import suppress

import pypdfium2


def _confine(seconds: int, memory: int) -> None:
    # PDFium would not return to Python for Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        import resource

        # The limit on time also ends a worker whose parent was killed.
        for kind, limit in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_DATA, memory)):
            with suppress(OSError, ValueError):
                resource.setrlimit(kind, (limit, limit))


def _read(body: bytes, most_pages: int) -> dict[str, object]:
    try:
        with pypdfium2.PdfDocument(body) as document:
            if len(document) > most_pages:
                return {"fault": f"has more than {most_pages:,} pages"}
            return {"title": document.get_metadata_value("Title"), "pages": [_page_text(page) for page in document]}
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        return {"fault": "needs a password" if "password" in str(error).lower() else "is damaged"}


def _page_text(page: pypdfium2.PdfPage) -> str:
    try:
        return str(page.get_textpage().get_text_range()).strip()
    finally:
        page.close()


if __name__ == "__main__":
    most_seconds, most_bytes, pages = map(int, sys.argv[1:])
    _confine(most_seconds, most_bytes)
    json.dump(_read(sys.stdin.buffer.read(), pages), sys.stdout)
