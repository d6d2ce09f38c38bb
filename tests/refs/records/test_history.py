"""A failure loses nothing that was known, and records.md cannot mislead unnoticed."""

import pytest

from provlsp.refs.records import serialising
from tests.refs.desk import FERRY, RECORDS, foreign_record, ref, second
from tests.support.web import reply

DOWN = reply("Down", status=503)
PAGE = "verification/records.md"
TRUE, FALSE = ref(asserts={"contains": "old ferry"}), ref(asserts={"contains": "new ferry"})
QA = ("qa-records", "--records", RECORDS, "--allow-failed")


@pytest.mark.parametrize(
    ("entry", "answer", "options"),
    [
        (TRUE, DOWN, {}),
        (TRUE, {"text": ""}, {}),
        (TRUE, DOWN, {"allow_private_network": False}),
        (TRUE | {"asert": {}}, DOWN, {}),
        (TRUE | {"locator": {"key": "typo"}}, DOWN, {}),
    ],
)
def test_failures_keep_the_last_reading_and_a_change_across_them_shows(desk, command, entry, answer, options):
    first = desk.verify(TRUE)["a"]
    desk.site.routes["/a"] = answer
    for _ in range(2):
        record = desk.verify(entry, **options)["a"]
    assert (record["status"], record["fields"].get("text", "")) == ("FAILED", "")
    assert (record["lastRead"]["fields"], record["lastRead"]["fetchedUtc"]) == (first["fields"], first["fetchedUtc"])
    assert desk.rules() in (["ref-failed"], ["invalid-ref"])
    assert command("embed", "a")[:2] == (1, "")
    desk.site.routes["/a"] = {"text": FERRY + " Withdrawn.", "title": "Harbour minutes"}
    record = desk.verify(TRUE)["a"]
    assert "lastRead" not in record
    assert [change["diff"] for change in record["changes"]] == ["for winter service. {+Withdrawn.+}"]


def test_a_mismatch_outlasts_an_outage_until_the_quotation_is_mended(desk, command):
    desk.verify(FALSE)
    desk.site.routes["/a"] = DOWN
    desk.verify()
    assert desk.rules() == ["ref-failed", "ref-mismatch"]
    assert "Still does not hold" in (desk.root / PAGE).read_text()
    assert command(*QA)[0] == 1
    desk.verify(TRUE)
    assert desk.rules() == ["ref-failed"]
    assert command(*QA)[0] == 0


@pytest.mark.parametrize("more", [{}, {"asert": {}}])
def test_a_mistyped_id_loses_nothing(desk, more):
    first = desk.verify(FALSE)["a"]
    desk.site.routes["/a"] = DOWN
    records = desk.verify(FALSE | {"id": "aa"} | more)
    assert (list(records), records["aa"]["lastRead"]["fields"]) == (["aa"], first["fields"])
    desk.verify(FALSE)
    assert desk.rules() == ["ref-failed", "ref-mismatch"]
    desk.site.routes["/a"] = {"text": FERRY + " Withdrawn.", "title": "Harbour minutes"}
    record = desk.verify(TRUE | {"id": "ab"})["ab"]
    assert [change["diff"] for change in record["changes"]] == ["for winter service. {+Withdrawn.+}"]


def test_a_new_reference_takes_over_nothing_from_another_source_or_a_neighbour(desk):
    desk.verify(TRUE, ref("b"))
    desk.site.routes["/a"] = DOWN
    records = desk.verify(TRUE, TRUE | {"id": "twin"}, ref("c"))
    assert [name for name, record in records.items() if "lastRead" in record] == ["a"]


def test_another_pages_mismatch_is_not_carried_over(desk):
    desk.verify(FALSE)
    desk.verify(FALSE | {"locator": {"key": "other"}})
    assert desk.rules() == ["ref-failed"]


def test_a_cross_check_that_failed_outlasts_outages_of_either_source(desk):
    desk.site.routes["/b"] = {"text": FERRY.replace("4,200", "9,900")}
    assert desk.verify(ref(crossCheck=second()))["a"]["status"] == "MISMATCH"
    for path in ("/b", "/b", "/a"):
        desk.site.routes[path] = DOWN
        desk.verify()
        assert desk.rules() == ["ref-failed", "ref-mismatch"]


def test_a_retraction_outlasts_an_outage(desk):
    desk.site.routes["/a"] = {"text": FERRY, "message": {"DOI": "10.5555/a", "title": ["RETRACTED: Tides"]}}
    desk.verify(TRUE)
    desk.site.routes["/a"] = DOWN
    for _ in range(2):
        desk.verify()
        assert desk.rules() == ["ref-failed", "retracted"]


def test_another_tools_record_is_kept_and_an_edit_of_it_shows(desk):
    desk.write({RECORDS: [foreign_record(desk.site.url("/a"))]})
    desk.site.routes["/a"] = DOWN
    assert desk.verify(TRUE)["a"]["lastRead"]["fields"] == {"text": FERRY}
    desk.write({RECORDS: (desk.root / RECORDS).read_text().replace("4,200", "9,900")})
    assert desk.rules() == ["record-tampered"]


def test_a_page_from_another_run_is_reported(desk, command):
    desk.verify(TRUE)
    earlier = (desk.root / RECORDS).read_text()
    desk.site.routes["/a"] = {"text": FERRY + " More."}
    desk.verify()
    assert desk.rules() == []
    desk.write({RECORDS: earlier})
    assert desk.rules() == ["records-disagree"]
    assert "records-disagree" in command(*QA)[1]


def test_a_quotation_made_false_points_at_the_page_that_says_verified(desk):
    desk.verify(TRUE | {"label": "The *minutes*"})
    desk.manifest(FALSE)
    on_page, in_manifest = desk.checked().findings
    assert (on_page.location.source.path, on_page.location.text) == (desk.layout.readable_records, "VERIFIED")
    assert "records.md says VERIFIED" in in_manifest.message
    desk.verify()
    assert len(desk.checked().findings) == 1


def test_a_long_text_is_stored_once_only_where_the_records_would_not_fit(desk, monkeypatch):
    text = " ".join([FERRY] * 100)
    desk.site.routes["/a"] = {"text": text}
    refs = [TRUE | {"id": f"r{number}"} for number in range(10)]
    assert desk.verify(*refs)["r9"]["fields"]["text"] == text
    assert "formatVersion" not in desk.read()
    monkeypatch.setattr(serialising, "MAX_FILE_BYTES", 50_000)
    for only in (None, ["r3"]):
        desk.verify(only=only)
        stored = desk.read()
        assert (stored["formatVersion"], [*stored["texts"].values()], desk.rules()) == (2, [text], [])
    desk.write({RECORDS: stored | {"texts": dict.fromkeys(stored["texts"], text + " More.")}})
    assert set(desk.rules()) == {"record-tampered"}
    desk.write({RECORDS: stored | {"texts": {}}})
    assert set(desk.rules()) == {"invalid-record"}
    desk.write({RECORDS: stored | {"formatVersion": 3}})
    assert "Upgrade" in desk.findings()[0].message
