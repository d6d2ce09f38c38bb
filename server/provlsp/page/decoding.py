"""From a response's bytes to characters, as a browser gets them."""

import codecs

_UTF_32_MARKS = (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)
#: JSON is UTF-8, whatever its header says.
JSON_TYPE = "application/json; charset=utf-8"


def decoded(body: bytes, content_type: str | None) -> tuple[str, str]:
    """The text and the name of its encoding. Bytes that do not fit become U+FFFD."""
    from w3lib.encoding import html_to_unicode

    if body.startswith(_UTF_32_MARKS):  # no browser reads it, but some programs save text so
        return body.decode("utf-32", "replace"), "utf-32"
    encoding, text = html_to_unicode(content_type, body)
    return text, encoding


def encoding_of(body: bytes, content_type: str | None) -> str:
    """The encoding that a browser would take it for."""
    from w3lib.encoding import html_encoding

    return html_encoding(content_type, body)


def is_garbled(text: str) -> bool:
    """Whether most characters beyond ASCII were lost in decoding."""
    lost = text.count("\ufffd")
    return lost > 10 and lost > (len(text) - len(text.encode("ascii", "ignore"))) // 2
