"""A PDF gets one verdict, whichever command asks."""

import json

import pytest

from tests.support.library import HEADER, LEDGER, RECEIPT, check, found
from tests.support.pdfs import at, pdf, scan
from tests.support.project import check_json, provlsp, write_files
from tests.support.web import reply, serve

LOCAL = "--allow-private-network"
SENTENCE = "The inspectors who came in the spring of that year wrote that the navigation was safe for barges."
PAPER = pdf(
    at(72, 700, "A history of the canal") + at(300, 40, "11"),
    at(72, 200, "It had rained. The inspectors^{3} who came in the spring of that year wrote that the naviga-")
    + at(72, 90, "^{3} One of them never saw the upper lock.", size=8)
    + at(300, 40, "12"),
    at(72, 700, "tion was safe for barges. Tolls rose, and so did the trade in coal and grain.") + at(300, 40, "13"),
)
SCANNED = at(
    72,
    700,
    "The upper lock will be closed from March, and no",
    "barge over 40 tons may pass the weir until June.",
    size=14,
)
NOTICE = "The upper lock will be closed from March, and no barge over 40 tons may pass the weir until June."


@pytest.fixture(scope="module")
def site():
    with serve({"/paper": reply(PAPER, "application/pdf"), "/scan": reply(scan(SCANNED), "application/pdf")}) as site:
        yield site


def capture(root, url, quote):
    write_files(root, {LEDGER: HEADER})
    row = ("--statement", "It was safe.", "--domain", "Canals")
    done = provlsp(root, "capture", "CLAIM-DAM-1", "--url", url, "--quote", quote, *row, LOCAL)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refetch(root):
    return json.loads(provlsp(root, "refetch", "--all", "--format", "json", LOCAL).stdout)["claims"][0]


def verify(root, url, **quotes):
    refs = [
        {"id": name, "source": "generic-html", "locator": {"url": url}, "assert": {"contains": quote}}
        for name, quote in quotes.items()
    ]
    write_files(root, {"refs.json": json.dumps({"refs": refs})})
    said = provlsp(root, "verify", LOCAL).stdout
    records = json.loads((root / "verification/records.json").read_text(encoding="utf-8"))["records"]
    return {record["id"]: record["status"] for record in records}, said


def test_a_receipt_holds_the_sentence_without_what_interrupts_it(tmp_path, site):
    assert "pages 2-3" in capture(tmp_path, site.url("/paper"), "spring of that year")
    excerpt = " ".join((tmp_path / RECEIPT).read_text(encoding="utf-8").partition("excerpt: |")[2].split())
    assert excerpt == SENTENCE.replace("inspectors", "inspectors³").replace("navigation", "naviga- tion")
    assert found(tmp_path) == []
    claim = refetch(tmp_path)
    assert (claim["outcome"], claim["page"]) == ("found", 2)


def test_a_short_footnote_can_be_captured(tmp_path, site):
    capture(tmp_path, site.url("/paper"), "never saw the upper lock")
    assert found(tmp_path) == []


def test_a_reference_is_read_across_pages_and_hyphens(tmp_path, site):
    statuses, said = verify(tmp_path, site.url("/paper"), honest=SENTENCE, altered=SENTENCE.replace("safe", "unsafe"))
    assert statuses == {"honest": "VERIFIED", "altered": "MISMATCH"}
    assert "on pages 2-3" in said
    assert [finding["id"] for finding in check_json(tmp_path)["findings"]] == ["altered"]


def test_a_near_miss_in_a_scan_is_never_an_error_in_a_receipt(tmp_path, site):
    assert "read by OCR" in capture(tmp_path, site.url("/scan"), NOTICE)
    write_files(tmp_path, {RECEIPT: (tmp_path / RECEIPT).read_text(encoding="utf-8").replace("40 tons", "46 tons")})
    assert [(each.rule, each.severity) for each in check(tmp_path).findings] == [("excerpt-not-checkable", "warning")]
    claim = refetch(tmp_path)
    assert (claim["outcome"], claim["route"]) == ("not-checkable", "ocr")


def test_a_near_miss_in_a_scan_is_no_mismatch_in_a_reference(tmp_path, site):
    statuses, said = verify(tmp_path, site.url("/scan"), honest=NOTICE, near=NOTICE.replace("40", "46"))
    assert statuses == {"honest": "VERIFIED", "near": "FAILED"}
    assert "OCR may have misread" in said
