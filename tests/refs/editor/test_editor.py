import json

import pytest

from provlsp.core.files import Files
from provlsp.core.text import TextFile
from provlsp.refs.editor.features import ManifestEditor
from tests.refs.desk import FERRY, RECORDS, ref


def at_cursor(desk, name, text):
    """The editor, the buffer, and the offset that ¦ marks in it."""
    source = TextFile(str(desk.root / name), text.replace("¦", ""))
    return ManifestEditor(Files(buffers={source.path: source}), desk.layout), source, text.index("¦")


def on(desk, name, needle):
    return at_cursor(
        desk, name, (desk.root / name).read_text(encoding="utf-8").replace(needle, needle[0] + "¦" + needle[1:], 1)
    )


@pytest.mark.parametrize(
    ("name", "text", "offered", "withheld"),
    [
        ("refs.json", '[{"id": "a", "source": "¦"}]', {"api", "crossref-doi"}, {"book"}),
        ("refs.json", '{"refs": [{"source": ¦', {"api"}, set()),
        ("refs.json", '[{"id": "a", ¦}]', {"source", "assert", "crossCheck"}, {"id"}),
        ("refs.json", '[{"source": "quran-uthmani", "locator": {"surah": 1, "¦"}}]', {"ayah"}, {"surah", "doi"}),
        ("refs.json", '[{"source": "api", "assert": [{"field": "¦"}]}]', {"text", "title"}, {"year"}),
        ("refs.json", '[{"source": "api", "assert": {"con¦\n}}]', {"contains"}, {"id"}),
        ("refs.json", '[{"profile": "¦"}]', {"arabic", "numeric"}, set()),
        ("refs.json", '[{"crossCheck": {"corpus": "¦"}}]', {"book", "hadith-api-book"}, {"api"}),
        (
            "refs.json",
            '[{"source": "api", "crossCheck": {"provider": "crossref-doi", "locator": {¦}}}]',
            {"doi"},
            {"key"},
        ),
        (
            "refs.json",
            '[{"crossCheck": {"corpus": {"url": "https://example.org/{part}"}, "locator": {¦}}}]',
            {"part"},
            set(),
        ),
        ("providers.json", '{"x": {"mode": "¦"}}', {"json", "html"}, set()),
        ("providers.json", '{"x": {"extract": [{¦}]}}', {"as", "selector"}, {"mode"}),
        ("embeds.json", "{¦}", {"a", "a.title"}, {"gone"}),
        ("embeds.json", '{"a.title": ¦}', {"Harbour minutes"}, set()),
    ],
)
def test_completion(desk, name, text, offered, withheld):
    if name == "embeds.json":
        desk.verify(ref(), ref("gone"))
    editor, source, offset = at_cursor(desk, name, text)
    labels = {completion.label for completion in editor.completions(source, offset)}
    assert offered <= labels
    assert not withheld & labels


@pytest.mark.parametrize(
    "text", ['[{"source": "cro¦"}]', '[{"source": "cro¦}]', '[{"source": ¦}]', '[{"source": cro¦}]']
)
def test_completion_leaves_valid_json(desk, text):
    editor, source, offset = at_cursor(desk, "refs.json", text)
    chosen = next(each for each in editor.completions(source, offset) if each.label == "crossref-doi")
    assert json.loads(source.text[: chosen.location.start] + chosen.text + source.text[chosen.location.end :]) == [
        {"source": "crossref-doi"}
    ]


def test_hover(desk):
    desk.site.routes["/a"]["text"] = "Filler words. " * 200 + FERRY + " ![x](https://example.org/x.png)"
    desk.verify(ref(asserts={"contains": "old ferry"}, profile="latin"))

    def hover(needle):
        editor, source, offset = on(desk, "refs.json", needle)
        return editor.hover(source, offset).markdown

    assert all(part in hover('"a"') for part in ("**VERIFIED**", "contains, run 9, ratio 1", "winter service"))
    assert "![x]" not in hover('"a"')
    assert "Fields: text and title" in hover('"api"')
    assert "quotation marks" in hover('"latin"')
    desk.manifest(ref(locator={"key": "b"}))
    assert "**STALE**" in hover('"a"')


def test_navigation(desk):
    desk.verify(ref(label="Minutes"))
    desk.write({"embeds.json": {"a.title": "Harbour minutes"}})
    for name, needle, target, text in (
        ("refs.json", '"api"', "providers.json", '"api"'),
        ("refs.json", '"a"', RECORDS, '"a"'),
        ("embeds.json", '"a.title"', "refs.json", '"a"'),
        (RECORDS, '"fetchedUtc"', "refs.json", '"a"'),
    ):
        editor, source, offset = on(desk, name, needle)
        found = editor.definition(source, offset)
        assert (found.source.path, found.text) == (str(desk.root / target), text)
    editor, source, offset = on(desk, "refs.json", '"a"')
    assert [each.text for each in editor.references(source, offset, with_declaration=False)] == ['"a.title"', '"a"']
    assert [(each.name, each.detail) for each in editor.symbols(source)] == [("a", "RETRIEVED Minutes")]
    assert [each.target for each in editor.links(source)] == [desk.site.url("/a")]
    assert [(each.title, each.arguments) for each in editor.lenses(source)] == [
        ("Verify all", {}),
        ("Verify this reference", {"ids": ["a"]}),
    ]


@pytest.mark.parametrize(
    "text", ['[{"id": "a"},\n¦  {"id": "b"},\n{"id": "c"}]', '[{"id": "a"},\n  {"id": "b"},¦\n{"id": "c"}]']
)
def test_action_is_offered_anywhere_on_the_entrys_line(desk, text):
    editor, source, offset = at_cursor(desk, "refs.json", text)
    assert [each.arguments for each in editor.actions(source, offset)] == [{"ids": ["b"]}, {}]
