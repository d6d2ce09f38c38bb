"""From bytes to characters: by the byte-order mark, the header or the page's own declaration, else strict UTF-8."""

import codecs
import re

_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Labels that browsers know and Python does not.
_LABELS = {
    "unicode-1-1-utf-8": "utf-8",
    "windows-874": "cp874",
    "dos-874": "cp874",
    "windows-31j": "cp932",
    "windows-949": "cp949",
    "iso-8859-8-i": "iso8859-8",
    "cn-big5": "big5",
    "gb_2312-80": "gbk",
    "koi8": "koi8-r",
    "koi8-ru": "koi8-u",
    "mac": "mac-roman",
    "unicode": "utf-16",
    "ucs-2": "utf-16",
}
# Browsers read these names as the larger character set that grew out of each.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "euc_jp": "euc_jis_2004",
    "big5": "big5hkscs",
    "iso2022_jp": "iso2022_jp_ext",
    "utf-16": "utf-16-le",
}
# Where Python's table for a character set differs from the browsers' in a character that is in common use.
_AS_IN_BROWSERS = {"big5hkscs": ("•‧", "､﹑", "∼～"), "koi8-u": ("╝ў", "╬Ў")}
_WEB_CODECS = (
    r"utf-8|utf-16-[lb]e|cp(?:125\d|866|874|932|949|950)|iso8859-\d+|koi8-.|mac-\w+"
    r"|gb18030|big5hkscs|euc_jis_2004|iso2022_jp_ext"
)
_CHARSET = r"""charset\s*=\s*["']?\s*([\w:.-]+)"""
_DECLARATION = re.compile(rb"(?is)<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)|<meta\s[^>]{0,1000}")
#: How far into a page a declaration is looked for. Browsers honour a late one by starting again.
_DECLARATION_REACH = 256 * 1024


class UndecodableError(ValueError):
    """The bytes are not text in the character set that applies."""


def decode(body: bytes, content_type: str | None, *, markup: bool = True) -> tuple[str, str]:
    """The text and the name of the codec. `markup` says to look for a meta tag or an XML declaration.

    A few bad bytes under a declared character set become U+FFFD, as in a browser. Raises UndecodableError otherwise.
    """
    codec = next((codec for bom, codec in _BOMS if body.startswith(bom)), None)
    if codec is None and (label := re.search(_CHARSET, content_type or "", re.IGNORECASE)):
        codec = _codec(label[1])
    if codec is None and markup:
        codec = _declared(body[:_DECLARATION_REACH])
    try:
        text = body.decode(codec or "utf-8")
    except UnicodeDecodeError as error:
        if codec is None:
            raise UndecodableError(f"it names no known character set, and byte {error.start} is not UTF-8") from None
        text = _leniently(body, codec)
    for pair in _AS_IN_BROWSERS.get(codec or "", ()):
        text = text.replace(pair[0], pair[1])
    return text, codec or "utf-8"


def _leniently(body: bytes, codec: str) -> str:
    text = body.decode(codec, "replace")
    bad = text.count("\ufffd")
    if bad > max(10, (len(text) - len(text.encode("ascii", "ignore"))) // 2):
        raise UndecodableError(f"it is said to be {codec}, but {bad} of its characters are not")
    if not codec.startswith(("cp125", "cp874")):
        return text
    # A browser reads the unassigned bytes of a Windows code page as control characters, and copies them.
    table = bytes(range(256)).decode(codec, "replace")
    table = "".join(chr(code) if char == "\ufffd" and code < 0xA0 else char for code, char in enumerate(table))
    return body.decode("latin-1").translate(table)


def _declared(head: bytes) -> str | None:
    labels = re.findall(rb"""\A\s*<\?xml[^>]*encoding\s*=\s*["']([\w:.-]+)""", head)
    for tag in _DECLARATION.finditer(head):
        text = tag[0].lower()
        declares = text.startswith(b"<meta") and (b"content-type" in text or not re.search(rb"\scontent\s*=", text))
        if declares and (label := re.search(_CHARSET.encode(), text)) and _codec(label[1].decode()):
            labels.insert(0, label[1])
            break
    codec = _codec(labels[0].decode()) if labels else None
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return "utf-8" if codec and codec.startswith("utf-16") else codec


def _codec(label: str) -> str | None:
    label = label.lower().removeprefix("x-")
    try:
        name = codecs.lookup(_LABELS.get(label, label)).name
    except LookupError:
        return None
    name = _SUPERSETS.get(name, name)
    return name if re.fullmatch(_WEB_CODECS, name) else None
