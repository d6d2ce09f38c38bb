"""A process that reads one PDF from its standard input, and prints its title and text, or a fault, as JSON."""

import json
import os
import sys

import pypdfium2


def _read(body: bytes, most_pages: int, ocr_pages: int, ocr_seconds: int) -> dict[str, object]:
    from provlsp.page.pdf.document import read_sheets, with_ocr
    from provlsp.page.pdf.flow import flowed

    try:
        with pypdfium2.PdfDocument(body) as document:
            if len(document) > most_pages:
                return {"fault": f"has more than {most_pages:,} pages"}
            sheets = with_ocr(document, read_sheets(document, body), ocr_pages, ocr_seconds)
            return {"title": document.get_metadata_value("Title"), "text": flowed(sheets)}
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        return {"fault": "needs a password" if "password" in str(error).lower() else "is damaged"}


if __name__ == "__main__":
    # The parent may have found provlsp by a path that it added itself.
    sys.path.append(os.path.dirname(os.path.dirname(os.path.dirname(__file__))))
    from provlsp.page.confinement import confine

    most_seconds, most_bytes, *limits = map(int, sys.argv[1:])
    confine(most_seconds, most_bytes)
    json.dump(_read(sys.stdin.buffer.read(), *limits), sys.stdout)
