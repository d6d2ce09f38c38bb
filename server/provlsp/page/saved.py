"""Reading a page that a person saved from a browser."""

import os
import re
from email import message_from_bytes

from provlsp.page.read import Page, read_page

_TYPES = {".html": "text/html", ".htm": "text/html", ".xhtml": "application/xhtml+xml", ".json": "application/json"}
_MHTML = re.compile(rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related")


def read_saved(body: bytes, name: str) -> Page:
    """The file's name stands in for the header that it came with."""
    if _MHTML.match(body, 0, 16384):  # "Webpage, Single File": the page comes first, then its frames and images
        for part in message_from_bytes(body).walk():
            if isinstance(payload := part.get_payload(decode=True), bytes):
                return read_page(payload, str(part.get("content-type", "")))
    return read_page(body, _TYPES.get(os.path.splitext(name)[1].lower()))
