import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.refs.actions.render_log import decode_log, scan_log
from tests.support.project import REPOSITORY

LOGS = REPOSITORY / "fixtures/render"


def messages(data, kind):
    return [found.message for found in scan_log(decode_log(data)) if found.kind == kind]


@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("xelatex", "0639 0644 0645 674E 1F600"),
        ("lualatex", "0639 0644 0645 674E 1F600 0416"),
        ("pdflatex", "0639 C8 E9"),
        ("matplotlib", "674E 0915 674E"),
        ("notes-only", ""),
    ],
)
def test_real_logs(name, codes):
    data = (LOGS / f"{name}.log").read_bytes()
    assert re.findall(r"(?:U\+|0x)(\w+)", " ".join(messages(data, "missing glyph"))) == codes.split()
    assert messages(data, "build error") == []


def test_notes_and_errors_of_real_logs():
    assert len(messages((LOGS / "notes-only.log").read_bytes(), "note")) == 3
    errors = messages((LOGS / "stopped.log").read_bytes(), "build error")
    assert errors == ["LaTeX Error: File `nosuchpackage.sty' not found.", "Emergency stop.", "No pages of output."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_log_saved_on_windows(encoding):
    text = (LOGS / "xelatex.log").read_text(encoding="utf-8")
    assert scan_log(decode_log(text.replace("\n", "\r\n").encode(encoding))) == scan_log(text)


@given(st.integers(0, 160))
def test_a_message_is_read_wherever_it_is_wrapped(indent):
    line = ("x" * indent + "Missing character: There is no 李 (U+674E) in font Serif!").encode()
    wrapped = b"\n".join(line[start : start + 79] for start in range(0, len(line), 79))
    assert messages(wrapped, "missing glyph") == ["李 (U+674E CJK UNIFIED IDEOGRAPH-674E) is not in the font Serif"]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("UserWarning: Glyph 8722 missing from current font.", ["missing glyph"]),
        ("(x:1): Pango-WARNING **: failed to choose a font, expect ugly output. script='3'", ["missing glyph"]),
        ('WARNING: .notdef glyph rendered for Unicode string unsupported by fonts: "李" (U+674E)', ["missing glyph"]),
        ("[WARNING] Missing character: There is no ≥ in font [lmroman10]:mapping=tex-text;!", ["missing glyph"]),
        ("! Package inputenc Error: Unicode character ≥ (U+2265)", ["missing glyph"]),
        ("Missing character: There is no ^^c8 in font cmr10!", ["missing glyph"]),
        ("Missing character: There is no 5 in font nullfont!", ["missing glyph"]),
        ("Missing character: There is no ; in font nullfont!", ["note"]),
        ("\x1b[31m! Undefined control sequence.\x1b[0m", ["build error"]),
        ("./a b.tex:4: Undefined control sequence.\nl.4 \\x", ["build error"]),
        ("x" * 79 + "\n! Undefined control sequence.\nl.4 \\x", ["build error"]),
        ("x" * 79 + "\nxdvipdfmx:fatal: Cannot proceed without .vf", ["build error"]),
        ("Traceback (most recent call last):\n  File", ["build error"]),
        ("This is XeTeX, Version 3.14\nentering extended mode\n**a.tex\n(./a.tex", ["build error"]),
        ("Overfull \\hbox (1pt too wide)\n" + "x" * 79 + "\n! And the text goes on", ["note"]),
        ("! pdfTeX warning (ext4): destination with the same identifier", ["note"]),
        ("Package: missing 2020/01/01\nUnderfull \\hbox\n'glyf' table: 3 missing glyphs pruned, .notdef kept", []),
    ],
)
def test_kinds(text, kinds):
    assert [found.kind for found in scan_log(text)] == kinds


def test_repeats_are_counted():
    (found,) = scan_log("start\n" + "Missing character: There is no é in font a!\n" * 3)
    assert (found.line, found.count) == (2, 3)


@given(st.binary(max_size=60))
def test_no_bytes_hide_a_missing_glyph(noise):
    assert messages(b"log start " + noise + b"\n\nMissing character: There is no \xe9 in font a!\n", "missing glyph")


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ('warning: could not represent character "ш" (0x448) in font "[lmroman10-regular]"', ["missing glyph"]),
        ("WARNING: Glyph U+0448 not found in font Lato", ["missing glyph"]),
        ('Font "Lato" does not contain a glyph for U+0448', ["missing glyph"]),
        ("Font Lato does not contain glyph sha-cy", ["missing glyph"]),
        ("Glyph 1096 (uni0448) not found", ["missing glyph"]),
        ("Failed to load glyph 1096", ["missing glyph"]),
        ("shaper: no glyph for U+0448", ["missing glyph"]),
        ("Pango-WARNING **: Missing glyph U+0448", ["missing glyph"]),
        ("*** (job aborted, no legal \\end found)", ["build error"]),
        ("INFO:fontTools.subset:Missing glyphs: []", []),
    ],
)
def test_other_wordings(line, kinds):
    assert [found.kind for found in scan_log(line)] == kinds
