import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.core.edits import edited
from provlsp.core.jsondoc import JsonDocument, parse_json_lines
from provlsp.core.text import TextFile
from tests.support.spoiling import spoilt

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
)
SAMPLE = json.dumps({"refs": [{"id": "a", "locator": {"n": 1.5}}, {"id": "b", "tags": [True, None]}]}, indent=1)


def parse(text):
    return JsonDocument(TextFile("/a.json", text))


def paths(value, path=()):
    yield path, value
    for step, child in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield from paths(child, (*path, step))


@given(VALUES, st.sampled_from([None, 2, "\t"]))
def test_every_path_leads_to_its_own_text(value, indent):
    document = parse(json.dumps(value, indent=indent))
    assert document.problems == []
    assert all(json.loads(document.span(path).text) == inner for path, inner in paths(value))


@given(spoilt(SAMPLE))
def test_spoilt_json_is_never_taken_for_valid(text):
    document = parse(text)
    if not document.problems:
        assert document.value == json.loads(text)
    cursors = filter(None, map(document.cursor, range(len(text) + 1)))
    places = [each.location for each in (*document.syntax_findings(), *cursors)] + [
        document.locate(path) for path, _ in paths(document.value)
    ]
    assert all(0 <= place.start <= place.end <= len(text) for place in places)


@pytest.mark.parametrize(
    ("text", "underlined", "value"),
    [
        ('{"a": 1, "a": 2}', '"a"', {"a": 2}),
        ('[1, {"b": 2,}, 3]', ",", [1, {"b": 2}, 3]),
        ("[1, // note\n 2]", "// note", [1, 2]),
        ('{"a": 1\n "b": 2}', "1", {"a": 1, "b": 2}),
        ('{"a":\n "b": 2}', '"a":', {"b": 2}),
        ('{"a": "half\n, "b": 2}', '"half', {"a": "half", "b": 2}),
        ('[{"a": 1, {"b": 2}]', "{", [{"a": 1}, {"b": 2}]),
        ("[NaN]", "NaN", ["NaN"]),
        ('["\\ud800"]', '"\\ud800"', ["\\ud800"]),
    ],
)
def test_an_error_is_placed_and_its_neighbours_are_read(text, underlined, value):
    document = parse(text)
    assert ([finding.location.text for finding in document.syntax_findings()], document.value) == ([underlined], value)


@pytest.mark.parametrize(
    "text", ["[" * 101 + "]" * 101, "[" * 100_000, '{"a":' * 5000, "[" + "x," * 100_000 + "]"], ids=len
)
def test_limits_give_a_refusal(text):
    document = parse(text)
    assert document.value is None
    assert "limit" in document.problems[-1].message or "not checked" in document.problems[-1].message


@given(st.lists(VALUES, max_size=2), VALUES, st.sampled_from([None, 4]))
def test_appending_keeps_the_json_valid(items, new, indent):
    document = parse(json.dumps({"list": items}, indent=indent).replace("\n", "\r\n"))
    text = edited(document.source, [document.add_items(["list"], [new]), document.add_member([], "more", new)])
    assert json.loads(text) == {"list": [*items, new], "more": new}


def test_lines_are_placed_in_their_file():
    documents = parse_json_lines(TextFile("", '{"a": 1}\r\n\r\n{"a": "\u2028"}'))
    assert [each.locate(["a"]).line_number for each in documents] == [1, 3]
