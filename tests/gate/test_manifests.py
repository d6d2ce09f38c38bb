"""What a change may do to a manifest's references, and what it may not."""

import pytest

from tests.report.samples import RIDERS, reference
from tests.support.project import read_tree
from tests.support.repository import assert_weakened, commit_all, gated, weakenings

QUOTE = "carried 3,100 passengers a week in its first winter"
SECOND = {"via": "provider", "provider": "mirror"}
TITLE = {"field": "title", "equals": "The night tram, one year on"}
FIELDS = [{"as": "text", "selector": "main"}, {"as": "title", "selector": "h1"}]


def files_for(site, changes=None, provider=None):
    entry = {"id": "riders", "source": "paper", "assert": [{"contains": QUOTE}, TITLE], "crossCheck": SECOND}
    paper = {"mode": "html", "url": site.url("/tram"), "extract": FIELDS}
    providers = {"paper": paper | (provider or {}), "mirror": paper | {"url": site.url("/tram?copy")}}
    providers["other"] = paper | {"url": site.url("/tram?mine")}
    changed = {key: value for key, value in (entry | (changes or {})).items() if value is not None}
    return {"refs.json": [changed], "providers.json": providers}


def asserting(*texts, **more):
    return {"assert": [*({"contains": text, **more} for text in texts), TITLE]}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"notes": "Checked again."}, None),
        ({"id": "passengers"}, None),
        ({"id": "fares", "assert": {"contains": "A night fare costs 2 euros, and season tickets"}}, None),
        ({"profile": "identity"}, None),
        (asserting(RIDERS), None),
        (asserting(QUOTE.replace("3,100", "3,200")), None),
        (asserting(QUOTE.replace("first ", "")), None),
        (asserting("carried 3,100 passengers", "a week in its first winter"), None),
        (asserting("the"), "cut down"),
        (asserting(QUOTE.removesuffix(" winter")), "cut down"),
        (asserting(QUOTE.replace("3,100", "…")), "cut down"),
        (asserting("The council will decide in spring whether to keep the service"), "replaced"),
        (asserting(QUOTE, accept="weak"), "accepts the rung weak"),
        (asserting(), "is gone"),
        ({"id": "passengers", **asserting("the")}, "cut down"),
        ({"assert": [{"contains": QUOTE}, {"field": "title", "contains": TITLE["equals"]}]}, "loosened"),
        ({"profile": "latin-alnum"}, "profile"),
        ({"crossCheck": None}, "cross-check is gone"),
        ({"crossCheck": SECOND | {"minProbe": 1}}, "less of it"),
        ({"source": "other"}, "otherwise than at the base"),
    ],
)
def test_an_edit(tmp_path, site, changes, expected):
    commit_all(tmp_path, files_for(site))
    assert_weakened(weakenings(tmp_path, files_for(site, changes)), expected)


def test_a_provider_may_gain_a_field_and_may_not_be_redefined(tmp_path, site):
    commit_all(tmp_path, files_for(site))
    more = {"description": "The paper.", "extract": [*FIELDS, {"as": "lead", "selector": "p"}]}
    assert weakenings(tmp_path, files_for(site, provider=more)) == []
    assert_weakened(weakenings(tmp_path, files_for(site, provider={"url": site.url("/tram?mine")})), "otherwise")


def test_a_built_in_provider_cannot_be_overridden(tmp_path, site):
    commit_all(tmp_path, {"refs.json": [reference("riders", site.url("/tram"), QUOTE)]})
    mine = {"mode": "html", "url": site.url("/tram?for={url|url}"), "extract": FIELDS}
    assert_weakened(weakenings(tmp_path, {"providers.json": {"generic-html": mine}}), "otherwise")


def test_a_field_cannot_be_narrowed_until_it_equals_a_word(tmp_path, site):
    entry = reference("riders", site.url("/tram"), QUOTE)
    commit_all(tmp_path, {"refs.json": [entry]})
    narrowed = {"locator": entry["locator"] | {"regex": "(the)"}, "assert": {"equals": "the"}}
    assert_weakened(weakenings(tmp_path, {"refs.json": [entry | narrowed]}), "cut down")


def test_a_reference_or_embed_may_go_only_with_its_words(tmp_path, site):
    files = {**files_for(site), "talk.md": f"It {QUOTE}.\n", "notes.txt": TITLE["equals"]}
    commit_all(tmp_path, files | {"embeds.json": {"riders.title": TITLE["equals"]}})
    assert_weakened(weakenings(tmp_path, {"embeds.json": None}), "notes.txt still has")
    emptied = {"refs.json": {"refs": []}, "notes.txt": None}
    assert_weakened(weakenings(tmp_path, emptied), "talk.md still has")
    assert weakenings(tmp_path, {"talk.md": None}) == []


@pytest.mark.parametrize(
    ("name", "more", "expected"),
    [
        ("paper/refs.json", {}, None),
        ("refs.old.json", {}, "no longer taken for a manifest"),
        ("old/refs.json", {"provlsp.toml": 'exclude = ["old/"]'}, "excluded"),
    ],
)
def test_a_move(tmp_path, site, name, more, expected):
    entries = [reference("riders", site.url("/tram"), QUOTE)]
    commit_all(tmp_path, {"refs.json": entries})
    assert_weakened(weakenings(tmp_path, {"refs.json": None, name: entries, **more}), expected)


def test_a_blocked_source_cannot_take_the_place_of_one_that_is_read(tmp_path, site):
    commit_all(tmp_path, {"refs.json": [reference("riders", site.url("/tram"), QUOTE)]})
    changed = {"refs.json": [reference("riders", site.url("/closed"), QUOTE)]}
    assert_weakened(weakenings(tmp_path, changed), "could not be read")


def test_records_are_not_read_and_a_corpus_is_not_cached(tmp_path, site, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    site.routes |= {"/one": {"text": RIDERS}, "/all": [{"n": 1, "text": RIDERS}]}
    corpus = {"url": site.url("/all"), "id": "n", "text": "text"}
    entry = {"id": "a", "source": "generic-json", "locator": {"url": site.url("/one"), "path": "text"}}
    entry |= {"assert": {"contains": QUOTE}, "crossCheck": {"via": "corpus", "corpus": corpus}}
    files = {"refs.json": [entry], "embeds.json": {"a": RIDERS}, "verification/records.json": "{"}
    assert gated(tmp_path, files).results.findings == []
    assert sorted(read_tree(tmp_path)) == sorted(files)
    site.routes["/all"] = [{"n": 1, "text": "Another text altogether, which is long enough to be looked for."}]
    assert [each.rule for each in gated(tmp_path).results.findings] == ["ref-mismatch"]
