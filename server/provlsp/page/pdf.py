"""The text of a PDF."""

import re
import threading
import unicodedata

import pypdfium2

# PDFium must not be entered by two threads at once, even for different documents.
_LOCK = threading.Lock()
MAX_PAGES = 5000
_COMBINING = {"¨": "\u0308", "ˆ": "\u0302", "ˇ": "\u030c", "´": "\u0301"}
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})


class UnreadablePdfError(ValueError):
    """The PDF is damaged, locked or too long."""


def read_pdf(body: bytes) -> tuple[str | None, str]:
    """The title and the text. A word that is broken at the end of a line stays broken, with its hyphen."""
    with _LOCK:
        try:
            with pypdfium2.PdfDocument(body) as document:
                if len(document) > MAX_PAGES:
                    raise UnreadablePdfError(f"the PDF has more than {MAX_PAGES:,} pages")
                title = document.get_metadata_value("Title").strip()
                pages = [_page_text(page) for page in document]
        except (pypdfium2.PdfiumError, UnicodeError) as error:
            cause = "needs a password" if "password" in str(error).lower() else "is damaged"
            raise UnreadablePdfError(f"the PDF {cause}") from None
    text = "\n\n".join(page for page in pages if page).translate(_LIGATURES)
    text = re.sub("[¨ˆˇ][A-Za-zı]|´[AEIOUaeiouı]", _accented, text)
    # PDFium joins such lines and leaves one of these for the hyphen, which may be the word's own (well-known).
    return title or None, re.sub("[\x02\ufffe](?:\r\n)?|\xad\r\n", "-\n", text)


def _accented(pair: re.Match[str]) -> str:
    """TeX's older fonts draw an accent and then its letter."""
    accent, letter = pair[0][0], pair[0][1]
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _COMBINING[accent])
    return composed if len(composed) == 1 else pair[0]


def _page_text(page: pypdfium2.PdfPage) -> str:
    try:
        return str(page.get_textpage().get_text_range()).strip()
    finally:
        page.close()
