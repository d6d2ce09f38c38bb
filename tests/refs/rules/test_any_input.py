"""Whatever is in the four files, nothing crashes and every range lies in its file."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.core.edits import edited
from provlsp.core.files import Files
from provlsp.core.project import Checked
from provlsp.core.text import TextFile
from provlsp.engine.context import context_for
from provlsp.refs.project import ManifestProject
from tests.refs.desk import BOOK, FERRY, RECORDS, Desk, book, foreign_record, providers, ref, second
from tests.support.web import serve

NAMES = ["refs.json", "providers.json", "embeds.json", RECORDS]
ODD = [
    None,
    True,
    0,
    -1.5,
    1e400,
    "",
    " ",
    "a",
    "{key}",
    "{",
    "text",
    "corpus",
    "…",
    "UNAVAILABLE",
    "exact",
    [],
    {},
    [[]],
    {"": {}},
    [None],
]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, serve({"/book": book(FERRY), "*": {"text": FERRY}}) as site:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("no_proxy", "*")
        desk = Desk(tmp_path_factory.mktemp("sample"), site)
        inline = {"via": "corpus", "corpus": providers(site.base)["book"]}
        desk.verify(
            ref(asserts=[{"equals": FERRY}], crossCheck=second()),
            ref("b", crossCheck=BOOK),
            ref("c", crossCheck=inline),
        )
    records = desk.read()
    records["records"][1] = foreign_record(
        site.url("/b"), id="b", locator={"key": "b"}, crossCheck=records["records"][1]["crossCheck"]
    )
    desk.write({"embeds.json": {"a": FERRY, "b.text": "x"}, RECORDS: records})
    return desk


def with_odd_value(data, value):
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 7)) == 7:
        return data.draw(st.sampled_from(ODD))
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value[key] = with_odd_value(data, value[key])
    return value


@given(data=st.data())
def test_any_edit(sample, data):
    name = data.draw(st.sampled_from(NAMES))
    text = json.dumps(with_odd_value(data, sample.read(name)), indent=data.draw(st.sampled_from([None, 1]))).replace(
        "Infinity", "1e400"
    )
    offset = data.draw(st.integers(0, len(text)))
    if data.draw(st.booleans()):
        text = (
            text[:offset]
            + data.draw(st.sampled_from(['"', "{", "]", ",", ""]))
            + text[offset + data.draw(st.integers(0, 400)) :]
        )
    source = TextFile(str(sample.root / name), text)
    context = context_for(str(sample.root))._replace(files=Files(buffers={source.path: source}))
    project = ManifestProject(sample.layout.manifest)
    checked, editor = Checked(project), project.editor(context)
    project.check(context, checked)
    assert not checked.tracebacks, checked.tracebacks[0]
    placed = [*checked.findings, *project.evidence(context, checked.findings, detailed=True)]
    placed += [*editor.symbols(source), *editor.links(source), *editor.lenses(source), *editor.actions(source, offset)]
    placed += [*editor.completions(source, offset), *filter(None, [editor.hover(source, offset)])]
    locations = [each.location for each in placed] + list(filter(None, [editor.definition(source, offset)]))
    assert all(0 <= start <= end <= len(file.text) for file, start, end in locations)
    for fix in (fix for finding in checked.findings for fix in finding.fixes):
        assert edited(fix.changes[0].location.source, fix.changes) != fix.changes[0].location.source.text
