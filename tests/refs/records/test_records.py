"""Records after they were written: edited entries, edited records, and records of verification-agent."""

import copy
import json

import jsonschema
import pytest

from provlsp.core.files import Files
from provlsp.engine.context import context_for
from provlsp.engine.workspace import Workspace
from provlsp.refs.records import judging
from provlsp.refs.records.integrity import fingerprint
from provlsp.refs.rules.standalone import Leniency, Review
from tests.refs.desk import BOOK, FERRY, RECORDS, book, foreign_record, providers, ref, second
from tests.support.project import REPOSITORY

FIT = {"contains": "is not fit"}


@pytest.mark.parametrize(
    ("entry", "marks"),
    [
        (ref(asserts=FIT, label="New", notes="Also new", crossCheck=second()), []),
        (ref(asserts={"contains": "old ferry"}, crossCheck=second()), []),
        (ref(asserts={"contains": "is fit"}, crossCheck=second()), [("ref-mismatch", '"is fit"')]),
        (
            ref(asserts={"contains": "OLD ferry"}, profile="identity", crossCheck=second()),
            [("ref-mismatch", '"OLD ferry"')],
        ),
        (ref(locator={"key": "c"}, crossCheck=second()), [("stale-record", '"c"')]),
        (ref(source="site", crossCheck=second()), [("stale-record", '"site"')]),
        (ref(crossCheck=second("c")), [("stale-record", '"crossCheck"')]),
        (ref(crossCheck=second(field="title")), [("stale-record", '"crossCheck"')]),
        (ref(crossCheck=BOOK), [("stale-record", '"crossCheck"')]),
        (ref(), [("stale-record", '"a"')]),
        (ref("z"), [("orphan-record", '"a"')]),
    ],
)
def test_after_an_edit_of_the_entry(desk, entry, marks):
    desk.site.routes["/b"] = {"text": FERRY}
    desk.verify(ref(asserts=FIT, crossCheck=second()))
    desk.manifest(entry)
    assert desk.marks() == marks


def test_added_cross_check_and_changed_corpus_are_stale(desk):
    desk.site.routes["/book"] = book(FERRY)
    desk.verify(ref())
    desk.manifest(ref(crossCheck=BOOK))
    assert desk.rules() == ["stale-record"]
    desk.verify()
    desk.manifest(ref(crossCheck=BOOK | {"minProbe": 500}))
    assert desk.rules() == ["stale-record"]


@pytest.mark.parametrize(
    ("change", "rules"),
    [
        ({"description": "New words", "profile": "latin"}, []),
        ({"url": "https://example.org/{key}"}, ["stale-record"]),
        ({"headers": {"Accept-Language": "de"}}, ["stale-record"]),
        ({"extract": [{"as": "text", "path": "title"}]}, ["stale-record"]),
    ],
)
def test_after_an_edit_of_the_provider(desk, change, rules):
    desk.verify(ref(asserts=FIT))
    desk.write({"providers.json": {"api": providers(desk.site.base)["api"] | change}})
    assert desk.rules() == rules


def test_mended_assertion_passes_at_once_and_the_summary_says_the_record_lags(desk):
    desk.verify(ref(asserts={"contains": "is fit"}))
    desk.manifest(ref(asserts=FIT))
    assert desk.rules() == []
    assert "another status for 1" in desk.checked().summary


def single_edits(value):
    """Every way to change or remove one thing in a JSON value."""
    if not isinstance(value, dict | list):
        yield (not value) if isinstance(value, bool) else value + 1 if isinstance(value, int | float) else f"{value}x"
        return
    for key in value if isinstance(value, dict) else range(len(value)):
        without = copy.deepcopy(value)
        del without[key]
        yield without
        for inner in single_edits(value[key]):
            changed = copy.deepcopy(value)
            changed[key] = inner
            yield changed


def qa_errors(desk):
    findings = Review(Files(), desk.layout.records).findings(None, Leniency())
    return sorted(finding.rule for finding in findings if finding.severity == "error")


def test_no_single_edit_of_a_record_passes(desk):
    desk.site.routes["/b"] = {"text": FERRY}
    record = desk.verify(ref(asserts=FIT, crossCheck=second()))["a"]
    free = {key: record.pop(key) for key in ("label", "notes")}
    edits = list(single_edits(record))
    assert len(edits) > 80
    for edit in edits:
        desk.write({RECORDS: [edit | free]})
        assert qa_errors(desk), edit
        assert {"record-tampered", "invalid-record"} & set(desk.rules()), edit


@pytest.mark.parametrize("checksum", ["kept", "removed"])
def test_consistent_edits_do_not_pass(desk, checksum):
    desk.site.routes["/book"] = book("Something else altogether, and long enough.")
    record = desk.verify(ref(asserts={"contains": "is fit"}, crossCheck=BOOK))["a"]
    text = FERRY.replace("not ", "")
    record["fields"]["text"], record["fingerprints"]["text"], record["status"] = text, fingerprint(text), "VERIFIED"
    record["assertions"][0] |= {"pass": True, "verdict": "contains"}
    record["crossCheck"] |= {"verdict": "INDEPENDENT-CONFIRM", "outcome": "agrees", "hits": 1, "matchedIds": [1]}
    if checksum == "removed":
        del record["checksum"]
    desk.write({RECORDS: [record]})
    assert desk.rules() == qa_errors(desk) == ["record-tampered"]
    assert [finding.location.text for finding in desk.checked().findings if finding.mirror] == ['"a"']


def test_removed_and_repeated_records_are_caught(desk):
    good, _ = desk.verify(ref(), ref("gone")).values()
    header = desk.read()
    desk.write({RECORDS: header | {"records": [good]}})
    assert qa_errors(desk) == ["record-tampered"]
    desk.write({RECORDS: header | {"records": header["records"][1:]}})
    assert qa_errors(desk) == ["ref-failed"]
    desk.write({RECORDS: [good, good]})
    assert qa_errors(desk) == ["duplicate-id"]
    desk.write({RECORDS: []})
    assert qa_errors(desk) == ["invalid-record"]


def test_reformatting_and_notes_are_not_tampering(desk):
    desk.site.routes["/a"] = {"text": "Le café n’est pas ouvert."}
    record = desk.verify(ref(asserts={"contains": "café"}))["a"] | {"notes": "Read again in May."}
    text = json.dumps([record], sort_keys=True, indent="\t").replace('"ratio": 1.0', '"ratio": 1')
    desk.write({RECORDS: text.replace("\n", "\r\n").encode("utf-16")})
    assert desk.rules() == qa_errors(desk) == []


def result(kind, verdict, expected=None, passed=True, ratio=1):
    stored = {"kind": kind, "field": "text", "pass": passed, "verdict": verdict, "run": 30, "ratio": ratio}
    return {"assertions": [stored | ({"expected": expected} if expected else {})], "status": "VERIFIED"}


def by_provider(verdict, ratio=1, run=90):
    return {
        "crossCheck": {
            "via": "provider",
            "provider": "api",
            "url": "/b",
            "verdict": verdict,
            "run": run,
            "ratio": ratio,
        }
    }


def by_corpus(hits, verdict="INDEPENDENT-CONFIRM"):
    return {
        "crossCheck": {
            "via": "corpus",
            "corpus": "book",
            "fromCache": True,
            "hits": hits,
            "matchedIds": list(range(hits)),
            "verdict": verdict,
        }
    }


LOOSE = FERRY.replace("not ", "")
FOREIGN = {
    "retrieved": ({}, {}, []),
    "contains": ({"asserts": FIT}, result("contains", "contains", "is not fit"), []),
    "equals": ({"asserts": {"equals": FERRY}}, result("equals", "exact"), []),
    "a list": ({}, {"fields": {"text": ["one", "two"]}, "fingerprints": {"text": fingerprint("one,two")}}, []),
    "second source": ({"crossCheck": second()}, by_provider("normalized"), []),
    "corpus": ({"crossCheck": BOOK}, by_corpus(2), []),
    "outage": ({}, {"status": "FAILED", "error": "HTTP 500", "fetchedUtc": None, "url": None, "fields": {}, "fingerprints": {}}, ["ref-failed"]),
    "outage of the second source": ({"crossCheck": second()}, {"status": "FAILED", "error": "HTTP 500"}, ["ref-failed"]),
    "passed without a negation": ({"asserts": {"equals": LOOSE}}, result("equals", "content-match", ratio=0.75), ["ref-mismatch"]),
    "passed inside a number": ({"asserts": {"contains": "200 crossings"}}, result("contains", "contains", "200 crossings"), ["ref-mismatch"]),
    "passed with a tail": ({"asserts": {"contains": FERRY + " Nor is it safe."}}, result("contains", "contains", FERRY + " Nor is it safe."), ["ref-mismatch"]),
    "passed a weak second source": ({"crossCheck": second()}, by_provider("weak", 0.1, 14), ["ref-mismatch"]),
    "passed nothing": ({}, {"text": ""}, ["ref-failed"]),
    "passed an object": ({}, {"text": "[object Object]"}, ["ref-failed"]),
    "passed a bot check": ({}, {"text": "Please verify you are human."}, ["ref-failed"]),
    "edited status": ({}, {"status": "VERIFIED"}, ["record-tampered"]),
    "edited failure": ({}, {"status": "RETRIEVED", "error": "HTTP 500"}, ["record-tampered"]),
    "edited text": ({}, {"fields": {"text": LOOSE}}, ["record-tampered"]),
    "edited flag": ({}, result("contains", "weak", "is fit"), ["record-tampered"]),
    "edited rung": ({}, result("equals", "exact", ratio=0.2), ["record-tampered"]),
    "edited corpus verdict": ({"crossCheck": BOOK}, by_corpus(0), ["record-tampered"]),
    "edited provider verdict": ({"crossCheck": second()}, by_provider("contains", 0.05, 5), ["record-tampered"]),
    "ambiguous, yet verified": ({"asserts": FIT, "crossCheck": BOOK}, result("contains", "contains", "is not fit") | by_corpus(9, "AMBIGUOUS"), ["record-tampered"]),
    "confirmed, yet a mismatch": ({"crossCheck": BOOK}, by_corpus(1) | {"status": "MISMATCH"}, ["record-tampered"]),
    "second source differs in a word": ({"crossCheck": second()}, by_provider("content-match", 0.8) | {"status": "MISMATCH"}, ["ref-mismatch"]),
    "an HTTP error, yet retrieved": ({}, {"httpStatus": 404}, ["record-tampered"]),
    "nulls": ({}, {"assertions": None, "profile": None, "label": None}, []),
    "no time": ({}, {"fetchedUtc": None}, ["invalid-record"]),
}  # fmt: skip


def write_foreign(desk, entry, changes):
    record = foreign_record(**{"url": desk.site.url("/a")} | copy.deepcopy(changes))
    if "url" in (record["crossCheck"] or {}):
        record["crossCheck"]["url"] = desk.site.url("/b")
    desk.manifest(ref(**entry))
    desk.write(
        {RECORDS: {"generated": "2025-03-04T10:11:13.120Z", "counts": {record["status"]: 1}, "records": [record]}}
    )


@pytest.mark.parametrize("name", FOREIGN)
def test_records_of_verification_agent(desk, name):
    entry, changes, rules = FOREIGN[name]
    write_foreign(desk, entry, changes)
    assert desk.rules() == qa_errors(desk) == rules


@pytest.mark.parametrize(
    ("entry", "changes"),
    [({"crossCheck": second()}, by_provider("content-match", 0.8)), ({"crossCheck": BOOK}, by_corpus(9))],
)
def test_foreign_cross_check_that_proves_nothing_is_not_verified(desk, entry, changes):
    write_foreign(desk, entry | {"asserts": FIT}, result("contains", "contains", "is not fit") | changes)
    checked = desk.checked()
    assert (checked.counts["references_verified"], checked.counts["references_retrieved"]) == (0, 1)
    assert checked.not_checked or desk.rules() == ["cross-check-inconclusive"]


def test_foreign_record_goes_stale_too(desk):
    write_foreign(desk, {"crossCheck": second("c")}, by_provider("exact"))
    assert desk.rules() == ["stale-record"]
    cross = by_corpus(1)["crossCheck"] | {"index": "cache/http_example_org_other.jsonl"}
    write_foreign(desk, {"crossCheck": BOOK}, {"crossCheck": cross})
    assert desk.rules() == ["stale-record"]
    write_foreign(desk, {}, {"url": "https://example.org/a"})
    assert desk.rules() == ["stale-record"]


def test_foreign_record_may_hold_a_whole_corpus_definition(desk):
    spec = providers(desk.site.base)["book"]
    changes = {"crossCheck": by_corpus(1)["crossCheck"] | {"corpus": spec}}
    write_foreign(desk, {"crossCheck": BOOK | {"corpus": spec}}, changes)
    assert desk.rules() == []
    write_foreign(desk, {"crossCheck": BOOK | {"corpus": spec | {"text": "gloss"}}}, changes)
    assert desk.rules() == ["stale-record"]


def test_an_assertion_moved_off_an_empty_field_is_judged_at_once(desk):
    desk.site.routes["/a"] = {"text": FERRY}
    desk.verify(ref(asserts=FIT | {"field": "title"}))
    assert desk.rules() == qa_errors(desk) == ["ref-failed"]
    desk.manifest(ref(asserts=FIT))
    assert desk.rules() == []
    desk.manifest(ref(asserts=FIT, crossCheck=BOOK))
    assert desk.rules() == ["stale-record"]


def test_schemas_accept_what_is_written_and_refuse_a_misspelling(desk, command):
    desk.site.routes |= {"/book": book(FERRY), "/b": {"text": LOOSE}}
    desk.verify(ref(asserts=[FIT], crossCheck=BOOK), ref("b", asserts=FIT, crossCheck=second("a")), ref("gone"))
    desk.write({"embeds.json": {"a": FERRY}})
    schemas = {name: json.loads(command("schema", name)[1]) for name in ("refs", "providers", "embeds", "records")}
    for name, schema in schemas.items():
        jsonschema.validate(desk.read(RECORDS if name == "records" else f"{name}.json"), schema)
    for entry in (ref(asserts={"contain": "x"}), ref(crossCheck={"via": "corpus"}), ref(profile="latn")):
        assert not jsonschema.Draft202012Validator(schemas["refs"]).is_valid([entry])
    assert command("schema", "ref")[0] == 2


@pytest.mark.parametrize("name", ["overrides", "source-card", "settings"])
def test_other_schemas(command, name):
    jsonschema.Draft202012Validator.check_schema(json.loads(command("schema", name)[1]))


def test_evidence(desk):
    same = {"locator": {"key": "a"}}
    refs = [
        ref(asserts=FIT),
        ref("wrong", asserts={"contains": "the old ferry is fit for winter"}, **same),
        ref("bare", **same),
        ref("gone"),
    ]
    desk.verify(*refs)
    desk.manifest(*refs, ref("new"))
    checked, context = desk.checked(), context_for(str(desk.root))
    items = list(checked.project.evidence(context, checked.findings, detailed=True))
    assert [(item.state, item.verdict) for item in items] == [
        ("VERIFIED", "passed"), ("MISMATCH", "failed"), ("RETRIEVED", "unchecked"), ("FAILED", "failed"), ("UNVERIFIED", "unchecked")
    ]  # fmt: skip
    passage = items[0].passages[0]
    assert (passage.text, passage.before + passage.text + passage.after) == ("is not fit", FERRY)
    assert "run 10, ratio 1" in dict(items[0].facts)["Holds"]
    assert ("insert", "not") in items[1].differences
    assert [item.verdict for item in checked.project.evidence(context, [], detailed=False)].count("passed") == 1


def test_the_example_passes_with_the_records_that_it_ships(command):
    example = str(REPOSITORY / "fixtures/references")
    status, output, _ = command("check", "--strict", example)
    assert (status, "2 references (2 VERIFIED), 2 matching embeds" in output) == (0, True)


def test_evidence_shows_whole_words_round_a_passage(desk):
    desk.site.routes["/a"] = {"text": "lighthouse " * 50 + "old ferry" + " lighthouse" * 50}
    desk.verify(ref(asserts={"contains": "old ferry"}))
    (item,) = desk.checked().project.evidence(context_for(str(desk.root)), [], detailed=True)
    assert item.passages[0].before.startswith("…lighthouse ")
    assert item.passages[0].after.endswith(" lighthouse…")


def test_a_mismatch_fails_even_if_its_rule_says_nothing(desk, monkeypatch):
    def rules():
        return [(each.rule, each.subject) for each in Workspace.of_paths([str(desk.root)]).check().findings]

    desk.verify(ref(asserts={"contains": "new ferry"}))
    assert rules() == [("ref-mismatch", "a")]
    monkeypatch.setattr(judging, "_faults", lambda *_: ())
    desk.manifest(ref(asserts={"contains": "another ferry"}))
    assert rules() == [("internal-error", "a")]
