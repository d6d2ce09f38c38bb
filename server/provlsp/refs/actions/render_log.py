"""What a build log says was lost on the way to the page. Pure."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from provlsp.core.text import decode, split_lines
from provlsp.core.wording import clipped

Kind = Literal["missing glyph", "build error", "note"]

_TEX_WIDTH = 79
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# These start a line of their own, so they are never the rest of a line that happens to be full.
_FRESH_LINE = re.compile(r"! |LaTeX |Package |\S{1,200}\.\w+:\d+: ")

_GLYPHS = [
    re.compile(pattern)
    for pattern in (
        # pdfTeX, XeTeX and LuaTeX
        r"Missing character: There is no (?P<shown>.{0,40}?)(?: ?\((?:U\+|\")(?P<hex>[0-9A-Fa-f]+)\))?"
        r" in font (?P<font>.*)",
        r"Missing character: There is no (?P<shown>.{0,40})",
        r"Error: Unicode char(?:acter)? (?:\\u8:)?(?P<shown>\S{0,40})(?: ?\(U\+(?P<hex>[0-9A-Fa-f]+)\))?",
        # Tectonic
        r"could not represent character \"(?P<shown>.{0,8})\" \(0x(?P<hex>[0-9A-Fa-f]+)\) in font (?P<font>.*)",
        # matplotlib, and its mathtext
        r"Glyph (?P<decimal>\d{1,7}) (?:\(.{0,120}\) )?missing from (?:font\(s\) (?P<font>.*)|.{0,12}font)",
        r"Font '?(?P<font>[^']{0,80})'? does not have a glyph for .{0,40}?\[U\+?(?P<hex>[0-9A-Fa-f]+)\]",
        # WeasyPrint, which sets text with Pango
        r"\.notdef glyph rendered for Unicode string unsupported by fonts: \"?(?P<shown>[^\"]{0,40})",
    )
]
# Looser words count only beside a code point: a font subsetter speaks of missing glyphs when all is well.
_ANY_TOOL = (
    r"(?i)^(?=.*\bU\+[0-9a-f]{4}).*?(?:missing glyph|no glyph|not (?:contain|have) (?:a |the )?glyph"
    r"|glyph .{0,40}(?:not found|missing)).*"
)
_MESSAGES: list[tuple[Kind, re.Pattern[str]]] = [
    ("note", re.compile(r"^!? ?pdfTeX warning.*")),
    ("missing glyph", re.compile(r"failed to choose a font.*|All font fallbacks failed.*|shaping failure, expect.*")),
    ("missing glyph", re.compile(r"failed to create cairo .{0,40}, expect ugly output.*")),
    ("missing glyph", re.compile(r"Pango.{0,60}?(?i:no glyph|missing glyph|glyph .{0,20}(?:not found|missing)).*")),
    (
        "missing glyph",
        re.compile(r"(?i)glyph \S{1,20} \(.{0,120}\) not found.*|(?:not contain|failed to load) glyph.*"),
    ),
    ("missing glyph", re.compile(_ANY_TOOL)),
    (
        "build error",
        re.compile(r"job aborted.*|Fatal error occurred.*|Emergency stop.*|^(?:.{0,40}\): n|N)o pages of output.*"),
    ),
    ("build error", re.compile(r"^(?:x?dvipdfmx:fatal:|!pdfTeX error|Error producing PDF|Latexmk: Errors, so).*")),
    ("build error", re.compile(r"^(?:g?make(?:\[\d+\])?: \*\*\* |ninja: build stopped|Segmentation fault|Killed$).*")),
    ("build error", re.compile(r"^\S*sh: (?:(?:line )?\d+: )?\S+: (?:not found|No such file or directory)$")),
    ("build error", re.compile(r"command not found.*|is not recognized as (?:an internal or|the name of).*")),
    ("build error", re.compile(r"^Traceback \(most recent call last\)|Pango-ERROR.*")),
    ("build error", re.compile(r"(?:^! |^\S+:\d+: )(?:LaTeX3?|(?:Package|Class) \S+) Error: .*")),
    ("note", re.compile(r"^Overfull \\[hv]box.*")),
    ("note", re.compile(r"(?:Reference|Citation) .{0,200} undefined.*|There were undefined (?:references|citations)")),
    ("note", re.compile(r"Font shape .{0,80} undefined|findfont: .{0,200}not found.*|couldn't load font.*")),
]
_TEX_ERROR = re.compile(r"(?:!|\S.{0,200}\.(?:tex|sty|cls|ltx|def|aux|bbl|toc):\d+:) +(\S.*)")
_TEX_ERROR_CONTEXT = re.compile(r"l\.\d+ |<[\w *]+> ")
_TEX_START = re.compile(r"This is \w*TeX, Version.*\n(?:.*\n){0,8}\*\*")
_KNOWN_TOOL = re.compile(r"(?i)This is \w*TeX|Output written on|latexmk|tectonic|matplotlib|pango|weasyprint")
_TEX_END = re.compile(r"Output written on|[Nn]o pages of output|Here is how much of|Fatal error")


@dataclass
class LogFinding:
    kind: Kind
    message: str
    line: int  # of its first occurrence, from 1
    count: int = 1


def decode_log(data: bytes) -> str:
    """pdfTeX writes a font's own codes as raw bytes, so a log need not be valid in any encoding."""
    try:
        return decode("", data).text
    except UnicodeDecodeError as error:
        if error.encoding.startswith("utf-16"):
            return data.decode(error.encoding, "replace")
        return data.decode("utf-8", "surrogateescape")


def scan_log(text: str) -> list[LogFinding]:
    lines = [line.rstrip("\r\n") for line in split_lines(_COLOUR.sub("", text))]
    findings: dict[tuple[Kind, str], LogFinding] = {}
    for number, line in _unwrapped(lines):
        for kind, message in _read_line(line, number, lines):
            findings.setdefault((kind, message), LogFinding(kind, message, number + 1, 0)).count += 1
    if _TEX_START.match("\n".join(lines[:10])) and not _TEX_END.search(text):
        return [*findings.values(), LogFinding("build error", "the log ends before TeX had finished", len(lines))]
    return list(findings.values())


def shows_a_build(text: str) -> bool:
    """Whether a tool that `scan_log` knows has left its name. If none has, finding nothing proves nothing."""
    return _KNOWN_TOOL.search(text) is not None


def _is_full(line: str) -> bool:
    """XeTeX counts characters and the others bytes; LuaTeX breaks early rather than inside a character."""
    size = len(line.encode("utf-8", "surrogateescape"))
    return len(line) == _TEX_WIDTH or _TEX_WIDTH - (0 if line.isascii() else 3) <= size <= _TEX_WIDTH + 1


def _starts_afresh(line: str) -> bool:
    return any(pattern.match(line) for pattern in (_FRESH_LINE, *_GLYPHS, *(pattern for _, pattern in _MESSAGES)))


def _unwrapped(lines: list[str]) -> Iterator[tuple[int, str]]:
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or not _is_full(lines[end - 1]) or _starts_afresh(lines[end]):
            # A break may have split the bytes of one character.
            joined = "".join(lines[start:end]).encode("utf-8", "surrogateescape")
            yield start, joined.decode("utf-8", "surrogateescape")
            start = end


def _read_line(line: str, number: int, lines: list[str]) -> Iterator[tuple[Kind, str]]:
    if glyph := next(filter(None, (pattern.search(line) for pattern in _GLYPHS)), None):
        yield _describe_glyph(glyph.groupdict())
        return
    messages = [(kind, found[0]) for kind, pattern in _MESSAGES if (found := pattern.search(line))]
    if not messages and (error := _TEX_ERROR.match(line)) and _is_tex_error(number, lines):
        messages = [("build error", error[1])]
    for kind, message in dict(reversed(messages)).items():
        yield kind, clipped(message.removeprefix("! "), 200)


def _is_tex_error(number: int, lines: list[str]) -> bool:
    """The text of an overfull box may wrap just before "! ". A real error goes on to show where it was."""
    if number == 0 or not _is_full(lines[number - 1]):
        return True
    return any(map(_TEX_ERROR_CONTEXT.match, lines[number + 1 : number + 12]))


def _describe_glyph(parts: dict[str, str | None]) -> tuple[Kind, str]:
    shown, hexadecimal, decimal = parts.get("shown") or "", parts.get("hex"), parts.get("decimal")
    code = int(hexadecimal, 16) if hexadecimal else int(decimal) if decimal else None
    if len(shown) == 1 and "\udc80" <= shown <= "\udcff":
        what = f"the character in slot 0x{ord(shown) - 0xDC00:02X}"
    elif len(shown) == 1 or (code is not None and code <= 0x10FFFF):
        shown = shown if len(shown) == 1 else chr(code or 0)
        what = f"{shown} (U+{ord(shown):04X} {unicodedata.name(shown, 'unnamed')})"
    else:
        what = shown or "a character"
    font = re.sub(r"(?:/(?:OT|AAT|GR|B|I|BI))*:.*|!.*|\.$|[\[\]\"]", "", (parts.get("font") or "")[:200])
    if font == "nullfont" and shown in (";", ",", " "):
        return "note", f"a stray {what} was dropped, as happens inside TikZ pictures"
    return "missing glyph", f"{what} is not in {f'the font {font}' if font else 'the fonts in use'}"
