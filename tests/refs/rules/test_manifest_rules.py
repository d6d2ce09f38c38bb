import json
import subprocess
import sys

import pytest

from provlsp.core.files import Files
from provlsp.refs.manifest.mojibake import find_damage
from provlsp.refs.project import recognise
from tests.refs.desk import BOOK, RECORDS, providers, ref, second


def builtin(source, **locator):
    return {"id": "a", "source": source, "locator": locator}


PAGE = "https://example.org/p"
MARKS = [
    (ref(asserts={"contain": "x"}), "invalid-ref", '"contain"'),
    (ref(asserts=[{"contains": "x"}, {"equal": "x"}]), "invalid-ref", '"equal"'),
    (ref(asserts={"contains": 7}), "invalid-ref", "7"),
    (ref(asserts={"contains": " "}), "invalid-ref", '" "'),
    (ref(asserts={"contains": "…"}), "invalid-ref", '"…"'),
    (ref(asserts={"contains": None}), "invalid-ref", '"assert"'),
    (ref(asserts={"contains": "x", "accept": "mismatch"}), "invalid-ref", '"mismatch"'),
    (ref(asserts={"contains": "words"}, profile="numeric"), "invalid-ref", '"words"'),
    (ref(asserts="x"), "invalid-ref", '"x"'),
    (ref(**{"assert": []}), "invalid-ref", "[]"),
    (ref(**{"assert": {}}), "invalid-ref", "{}"),
    (ref(profile="latn"), "invalid-ref", '"latn"'),
    (ref(crosscheck=second()), "invalid-ref", '"crosscheck"'),
    (ref(crossCheck={"via": "provider"}), "invalid-ref", '"crossCheck"'),
    (ref(crossCheck=second(corpus="book")), "invalid-ref", '"book"'),
    (ref(crossCheck=BOOK | {"minProbe": 0}), "invalid-ref", "0"),
    (ref(crossCheck={"via": "corpus", "corpus": {"url": PAGE, "id": "n", "txt": "t"}}), "invalid-ref", '"txt"'),
    (ref(locator={"key": ["a"]}), "invalid-ref", '"key"'),
    (ref(locator={"key": "x/../../admin"}), "invalid-ref", '"x/../../admin"'),
    (
        builtin("hadith-api-record", edition="../../../someone/else@1/x", number=1),
        "invalid-ref",
        '"../../../someone/else@1/x"',
    ),
    (builtin("wikipedia-summary", lang="example.org/?", title="T"), "invalid-ref", '"example.org/?"'),
    (builtin("wikipedia-summary", lan="de", title="T"), "invalid-ref", '"lan"'),
    (builtin("generic-html", url="file:///notes.txt"), "invalid-ref", '"file:///notes.txt"'),
    (builtin("generic-html", url=PAGE, regex="no group"), "invalid-ref", '"no group"'),
    (builtin("generic-html", url=PAGE, selector="p["), "invalid-ref", '"p["'),
    (builtin("generic-html", url=PAGE, selecter="p"), "invalid-ref", '"selecter"'),
    (builtin("generic-json", url=PAGE, path="a[x]"), "invalid-ref", '"a[x]"'),
    (ref(source="crosref-doi"), "unknown-provider", '"crosref-doi"'),
    (ref(source="book"), "unknown-provider", '"book"'),
    (ref(crossCheck=second(provider="nobody")), "unknown-provider", '"nobody"'),
    (ref(crossCheck=BOOK | {"corpus": "boook"}), "unknown-provider", '"boook"'),
    (ref(locator={}), "missing-locator", "{}"),
    (ref(locator={"key": ""}), "missing-locator", '""'),
    (ref(locator={"key": None}), "missing-locator", "null"),
    (ref(locator={"kye": "a"}), "missing-locator", '"kye"'),
    (builtin("quran-uthmani", surah=1), "missing-locator", '"locator"'),
    (ref(crossCheck={"via": "provider", "provider": "site"}), "missing-locator", '"site"'),
    (ref(crossCheck=BOOK | {"corpus": "hadith-api-book"}), "missing-locator", '"hadith-api-book"'),
    (ref(asserts={"field": "titel", "equals": "x"}), "unknown-field", '"titel"'),
    (ref(crossCheck=second(provider="site", field="title")), "unknown-field", '"title"'),
    (ref(crossCheck=second("a/#top", provider="site")), "self-cross-check", '"crossCheck"'),
    (ref("book", crossCheck=BOOK), "self-cross-check", '"crossCheck"'),
    (ref(asserts={"contains": "itâ€™s"}), "mojibake", '"itâ€™s"'),
    (ref(asserts={"contains": "under 40"}, profile="numeric"), "lossy-profile", '"under 40"'),
]


@pytest.mark.parametrize(("entry", "rule", "text"), MARKS)
def test_each_fault_is_one_finding_on_its_value(desk, entry, rule, text):
    desk.manifest(ref("before"), entry, ref("after"))
    assert desk.marks() == [(rule, text)]
    assert {finding.subject for finding in desk.findings()} == {"before", entry["id"], "after"}


def test_every_built_in_shape_is_valid_without_a_providers_file(desk):
    (desk.root / "providers.json").unlink()
    cross = {"via": "corpus", "corpus": "hadith-api-book", "locator": {"edition": "ara-muslim"}, "minProbe": 30}
    entries = [
        builtin("quran-uthmani", surah=1, ayah=2)
        | {"profile": "arabic", "assert": {"contains": "رَبِّ"}, "crossCheck": cross},
        builtin("crossref-doi", doi="10.5555/a(1)#x")
        | {"assert": {"field": "year", "equals": 2012}, "crossCheck": None},
        builtin("generic-html", url=PAGE, regex=r"<p>(\p{L}{2,}[^{x}]*)"),
    ]
    refs = [entry | {"id": f"v1.{number}"} for number, entry in enumerate(entries)]
    for manifest in (refs, {"$schema": "x", "title": "Free", "meta": {"any": [1]}, "refs": refs}):
        desk.write({"refs.json": manifest})
        assert desk.rules() == ["not-verified"] * 3
    assert desk.checked().summary == "3 references (3 UNVERIFIED)"
    assert desk.checked().not_checked


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("entry", "mended"),
    [
        (ref(asserts={"contain": "x"}), ref(asserts={"contains": "x"})),
        (ref(source="apl"), ref()),
        (ref(locator={"kye": "a"}), ref()),
        ({"id": "a", "source": "api", "locater": {"key": "a"}}, ref()),
        (ref(label="cafÃ©"), ref(label="café")),
        (builtin("quran-tafsir"), builtin("quran-tafsir", tafsir="", surah="", ayah="")),
        (builtin("quran-tafsir", surah=1), builtin("quran-tafsir", tafsir="", surah=1, ayah="")),
        ({"id": "a", "source": "api"}, ref(locator={"key": ""})),
        (ref(locator=None), ref(locator={"key": ""})),
    ],
)
def test_fixes(desk, entry, mended, indent):
    desk.write({"refs.json": json.dumps([entry], indent=indent)})
    ((fix,),) = [finding.fixes for finding in desk.findings() if finding.fixes]
    assert not fix.safe
    desk.apply(fix)
    assert desk.read("refs.json") == [mended]


def test_one_fault_does_not_hide_the_next(desk):
    desk.manifest({"source": "apl", "profile": "latn"}, ref(), ref(), 7)
    assert sorted(desk.marks()) == [
        ("duplicate-id", '"a"'), ("invalid-ref", '"latn"'), ("invalid-ref", "7"), ("invalid-ref", "{"), ("unknown-provider", '"apl"')
    ]  # fmt: skip


def test_half_typed_entry_is_a_syntax_error_and_its_neighbours_are_checked(desk):
    desk.write({"refs.json": '{"refs": [\n{"id": "a", "source": "cross\n},\n{"id": "b", "source": "apl"}\n]}'})
    assert desk.marks() == [("invalid-json", '"cross'), ("unknown-provider", '"apl"')]


@pytest.mark.parametrize(
    ("old", "new", "causes"),
    [
        ("old ferry", 'the "old" ferry, "Swan"', ["ends the string"]),
        ('"a", ', '"a"', ["add a comma"]),
        ('"assert": ', '"assert":\xa0', ["no-break"]),
        ("[", "```json\n[", ["code fence"]),
        ("[", "[\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n", ["merge conflict"] * 3),
        ('"assert": {"contains": "old ferry"}', '"contains": "old ferry"', ['only under "assert"']),
        ('"old ferry"', '["old", "ferry"]', ["not a list"]),
    ],
)
def test_a_common_slip_is_named_once(desk, old, new, causes):
    desk.write({"refs.json": json.dumps([ref(asserts={"contains": "old ferry"})]).replace(old, new, 1)})
    messages = [finding.message for finding in desk.findings() if finding.severity == "error"]
    assert len(messages) == len(causes), messages
    assert all(map(str.__contains__, messages, causes)), messages


def test_repeated_key_cannot_switch_a_check_off(desk):
    desk.verify(ref())
    desk.write({"refs.json": json.dumps([ref()])[:-2] + ', "assert": {"contains": "summer"}, "assert": null}]'})
    assert desk.rules() == ["invalid-json"]
    assert desk.checked().counts["references_retrieved"] == 0


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ({"mode": "xml"}, '"xml"'),
        ({"url": "ftp://example.org/{key}"}, '"ftp://example.org/{key}"'),
        ({"url": PAGE + "{key|upper}"}, f'"{PAGE}{{key|upper}}"'),
        ({"extract": []}, "[]"),
        ({"extract": [{"as": "text", "regexp": "(a)"}]}, '"regexp"'),
        ({"extract": [{"as": "text", "regex": "(a"}]}, '"(a"'),
        ({"extract": [{"as": "text", "regex": "(a)", "group": 2}]}, '"(a)"'),
        ({"extract": [{"as": "text", "path": "a.b"}]}, '"a.b"'),
        ({"extract": [{"as": "text", "selector": ">>"}]}, '">>"'),
        ({"extract": [{"as": "text"}, {"as": "text"}]}, '"text"'),
    ],
)
def test_broken_provider_never_falls_back_on_the_built_in_one(desk, change, text):
    desk.write({"providers.json": {"sunnah": providers(desk.site.base)["site"] | change}})
    desk.manifest(builtin("sunnah", key="a", path="a"))
    assert desk.marks() == [("invalid-provider", text), ("unknown-provider", '"sunnah"')]


@pytest.mark.parametrize(
    ("content", "alone", "with_records"),
    [
        ([{"id": "doe1999", "type": "book", "title": "CSL"}], False, True),
        ({"refs": {"main": "4f2a"}}, False, True),
        ("", False, True),
        ("[]", False, True),
        (b"[\xe9]", False, True),
        ('[{"title": "broken",', False, True),
        ({"refs": []}, True, True),
        ('{"refs": [{"id": "a", ', True, True),
        ('[{"id": "a", "source": ', True, True),
        ({"references": [ref()]}, True, True),
        ({"refs": {"a": ref()}}, True, True),
    ],
)
def test_whose_file_it_is(desk, content, alone, with_records):
    desk.verify(ref())
    desk.write({"refs.json": content})
    assert bool(recognise(Files(), desk.layout.manifest)) == with_records
    assert desk.findings()
    for name in ("providers.json", RECORDS):
        (desk.root / name).unlink()
    assert bool(recognise(Files(), desk.layout.manifest)) == alone


def test_unreadable_companions_are_findings(desk):
    desk.manifest(builtin("generic-html", url=PAGE))
    desk.write({"providers.json": b"{\xff}", "embeds.json/inner": "", RECORDS: b"\xe9"})
    assert desk.rules() == ["unreadable-file", "unreadable-file", "unsafe-path"]


@pytest.mark.parametrize(("manifest", "absent"), [([{"title": "CSL"}], ["pydantic", "httpx"]), ([ref()], ["httpx"])])
def test_imports(desk, manifest, absent):
    desk.verify(ref())
    desk.write({"refs.json": manifest})
    if "pydantic" in absent:
        (desk.root / RECORDS).unlink()
    script = "import sys; from provlsp.cli.main import main; main(['check']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=desk.root, capture_output=True, text=True, check=True)
    assert "provlsp.refs.project" in loaded.stdout.split()
    assert not set(absent) & set(loaded.stdout.split())


@pytest.mark.parametrize("text", ["café", "It’s “done” — 5 °C", "Ćirić", "العلم", "наука", "à la", "μ 😀", "Nguyễn"])
def test_mojibake_is_found_and_undone(text):
    damaged = "".join(bytes([code]).decode("cp1252", "ignore") or chr(code) for code in text.encode())
    assert find_damage(damaged).repaired == text
    assert find_damage(text) is None


@pytest.mark.parametrize(
    "text", ["„zu Fuß“", "«\xa0déjà\xa0»", "« l’été…»", "“IRMÃ”", "SÃO PAULO", "CAFÉ…", "Åland", "3×½"]
)
def test_honest_accents_are_not_mojibake(text):
    assert find_damage(text) is None


def test_findings_follow_an_entry_that_moves_or_is_laid_out_anew(desk):
    for text in (json.dumps([ref()]), json.dumps([ref("first"), ref()]), json.dumps([ref()], indent=8)):
        desk.write({"refs.json": text})
        assert desk.findings()[-1].location.start == text.index('"a"')
