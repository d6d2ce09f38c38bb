import re

import mistune
import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.core.escape import for_markdown, for_terminal, markdown_link
from provlsp.core.text import TextFile, decode, split_lines

TEXTS = st.text("ab \n\r\f\x85\u2028😀")


@given(TEXTS)
def test_only_real_line_ends_split(text):
    assert split_lines(text) == re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


@given(TEXTS, st.data())
def test_a_position_leads_back_to_its_offset(text, data):
    source, offset = TextFile("", text), data.draw(st.integers(0, len(text)))
    line, column = source.position(offset)
    assert source.line(line).start + column == offset
    assert {source.position(offset) for _ in range(20)} == {(line, column)}


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_is_written_back_as_it_was_spelt(codec):
    data = "text é\r\n😀".encode(codec)
    source = decode("", data)
    assert (source.text, source.encode(source.text)) == ("text é\r\n😀", data)


def test_terminal_text_has_no_control_sequence():
    assert for_terminal("a\x1b[2J\nb\u202e\x9b") == r"a\x1b[2J b\u202e\x9b"


@given(st.text("ab1 .)*_`[]()<>!#|~&;\\-+=\n"))
def test_markdown_text_renders_as_typed(text):
    tokens = mistune.create_markdown(renderer=None, plugins=["strikethrough", "table"])(for_markdown(text))
    pieces = [child for token in tokens if token["type"] != "blank_line" for child in token["children"]]
    assert {piece["type"] for piece in pieces} <= {"text"}
    assert "".join(piece["raw"] for piece in pieces) == text.replace("\n", " ").strip()


def test_only_web_addresses_become_links():
    assert markdown_link("javascript:alert(1)") == "javascript:alert(1)"
    assert markdown_link("https://a.example/x_(y)") == r"[https://a.example/x\_(y)](https://a.example/x_%28y%29)"
