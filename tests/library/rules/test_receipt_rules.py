import codecs
import os

import pytest

from provlsp.core.limits import MAX_LINE_LENGTH
from provlsp.library.model.fetch_results import says_failed
from provlsp.library.rules.fields import shows_date
from provlsp.library.rules.figures import missing_figures
from tests.support.library import EXCERPT, IN_ORDER, LEDGER, RECEIPT, SENTENCE, URL, check, found, library, receipt
from tests.support.project import write_files


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("tool: wget", "tool:", [("missing-field", "tool:")]),
        ("tool: wget", "**Tool:** wget", [("missing-field", "**Tool:**")]),
        ("tool: wget", "tool: wget # 1.2\nnote: mine\nprose", []),
        ("tool: wget", "tool: wget\ntool: curl", [("duplicate-field", "tool:")]),
        ("08:00:00Z", "24:00:00Z", [("invalid-timestamp", "2025-07-01T24:00:00Z")]),
        ("08:00:00Z", "08:00:00.5Z", [("invalid-timestamp", "2025-07-01T08:00:00.5Z")]),
        ("2025-07-01T", "2925-07-01T", [("future-timestamp", "2925-07-01T08:00:00Z")]),
        ("200", "503", [("failed-fetch", "503")]),
        (URL, f"'{URL}'", [("field-style", f"'{URL}'")]),
        ("excerpt: |", "excerpt: >-", [("field-style", "excerpt: >-")]),
        ("excerpt: |\n ", "excerpt:", [("field-style", "excerpt: " + EXCERPT.split("\n")[0].strip())]),
        (f"|\n{EXCERPT}", SENTENCE, []),
        ("\n  to last", "\n\n\tto last", []),
        (
            "\n  to last",
            "\nto last",
            [("short-excerpt", EXCERPT.split("\n")[0].strip()), ("excerpt-indent", EXCERPT.split("\n")[1].strip())],
        ),
        ("\n  to last the town through", " to last the town\nthrough", [("excerpt-indent", "through a dry summer.")]),
        ("summer.\n", "summer.\nChecked by phone.\n", []),
        ("wget\nresult", "wget result", [("missing-field", "result:")]),
        ("summer.\n", "summer.\n<<<<<<< HEAD\n  Twice.\n=======\n>>>>>>> b\n", [("merge-conflict", "<<<<<<< HEAD")]),
        ("summer.\n", "summer.\n  <<<<<<< HEAD is how git marks a conflict.\n", []),
        ("tool: wget", 'tool: ""', [("missing-field", "tool:")]),
        (URL, f"<{URL}>", [("field-style", f"<{URL}>")]),
        ("tool: wget", "tool: wget\nSnapshot: sha256:" + "0" * 64, [("snapshot-damaged", "Snapshot: ")]),
        ("not enough", "not\u2028enough\f", []),
        ("7 June 2025 the", "17 June 2025 the", [("date-not-in-excerpt", "7 June 2025")]),
        (EXCERPT, "notes: to do\n", [("missing-field", "excerpt:")]),
    ],
)
def test_fields(tmp_path, old, new, expected):
    assert found(tmp_path, library(receipt=(old, new))) == expected


@pytest.mark.parametrize("padding", "\u200b\ufe0f\u3164\u2800\U000e0020\x01")
def test_invisible_padding_does_not_lengthen_an_excerpt(tmp_path, padding):
    (finding,) = check(tmp_path, library(receipt=(EXCERPT, "  7 June 2025: 1,350" + f"{padding} " * 80))).findings
    assert "has 18 of the 80" in finding.message


@pytest.mark.parametrize(
    ("theirs", "how"),
    [
        (URL.replace("https", "http"), "the scheme"),
        (URL + "/", "a trailing slash"),
        (URL + "?utm_source=x", "a tracking query"),
        (URL + "?page=2", "another page"),
        (URL + "n", "another page"),
    ],
)
def test_url_drift_says_how_and_counts_once(tmp_path, theirs, how):
    results = check(tmp_path, library(receipt=(URL, theirs)))
    (finding,) = results.findings
    assert how in finding.message
    assert (finding.location.text, finding.related[0].location.text, results.totals["error"]) == (URL, theirs, 1)
    assert [each.location.text for each in results.by_path[str(tmp_path / RECEIPT)]] == [theirs]


def test_a_lead_may_record_a_failed_fetch_without_an_excerpt(tmp_path):
    as_lead = ("OPENED | plan", "UNVERIFIED | none")
    assert [rule for rule, _ in found(tmp_path, library(as_lead, receipt("", result="403")))] == ["unverified-claim"]
    assert [rule for rule, _ in found(tmp_path, library(as_lead, receipt("")))] == ["missing-field", "unverified-claim"]


@pytest.mark.parametrize(
    "result",
    [
        "404",
        "HTTP/2 503",
        "status=403",
        "Not Found (404)",
        "301 -> 410",
        "Timed out",
        "ERROR: dns",
        "Fetch failed",
        "blocked by Cloudflare",
        "curl: (28) no data",
        "WebFetch 403 Forbidden",
        "Operation timed out",
        "Internal Server Error",
        "Too Many Requests",
        "HTTPError: 404",
        "status_code: 404",
        "wget: 404",
        "WebFetch failed",
        "ConnectionError",
        "net::ERR_NAME_NOT_RESOLVED",
        "404,text/html",
        "404-not-found",
        "301, 404",
        "000",
        "4xx",
        "fetch did not succeed",
        "404 (expected 200)",
        "blocked (status 200)",
        "403 Cloudflare",
    ],
)
def test_failed_results(result):
    assert says_failed(result)


@pytest.mark.parametrize(
    "result",
    [
        "200",
        "200 OK (512 bytes)",
        "ok, 450 KB",
        "404 lines read",
        "429, then 200",
        "success, no error",
        "error-free",
        "200 (redirected to https://a.example/final/500)",
        "timeout on first try, then 200",
        "errors: 0",
        "OK, got 450 tokens",
        "failover mirror 200",
        "200 after 429 retry",
        "200 OK, a page on error handling",
        "304",
        "200 (redirected to https://a.example/404)",
        "saved by the user, not fetched by provlsp (file 404.html)",
    ],
)
def test_successful_results(result):
    assert not says_failed(result)


@pytest.mark.parametrize(
    ("excerpt", "published", "shown"),
    [
        ("on 3\xa0March 2026.", "3 March 2026", True),
        ("2026-03-03T10:00", "2026-03-03", True),
        ("于2026年3月 3日发布", "2026年3月3日", True),
        ("23 March, then 3 March", "3 March", True),
        ("2\xad3 March", "3 March", False),
        ("The end.", ".", False),
        ("May 50", "May 5", False),
        ("Dismay 5", "may 5", False),
        ("2026年13月3日", "3月3日", False),
    ],
)
def test_dates_are_whole_tokens(excerpt, published, shown):
    assert shows_date(excerpt, published) is shown


@pytest.mark.parametrize(
    ("statement", "excerpt", "missing"),
    [
        ("Design counts 40%, usability 30%.", "design 140% and usability 30 percent", ["40%"]),
        ("Contrast of 4.5:1 is needed.", "a ratio of 4.5:2", ["4.5:1"]),
        ("The limit is 2,048 characters.", "at most 2048", []),
        ("About 200 came.", "some 4,200 came", ["200"]),
        ("INP 200 milliseconds or less", "500 ms", ["200"]),
        ("It cost $4.2 million.", "cost 4,200,000 dollars", []),
        ("It rose 2.5% to 12,500.", "stieg um 2,50 % auf 12.500", []),
        ("It has 1,350 beds.", "١٬٣٥٠ سرير", []),
        ("It has 3 wings and 25 wards.", "three wings, twenty-five wards", []),
        ("It cost 4.2 million, or USD 500 each.", "4.2 billion, USD 300", ["4.2", "500"]),
        ("It has 1 million or 4.2 million.", "a million, 4,2 Millionen", []),
        ("python 3.11, node >= 18, the 1990s, 5G, 7-Zip, a 404 page, 3. März 2026, 3 de marzo de 2026, (1)", "", []),
        ("Targets are 1cm wide.", "2 cm", ["1"]),
        ("It shipped 1900 tonnes, and gave Acme 40 acres.", "1600 tonnes, 30 acres", ["1900", "40"]),
        ("In 2020 dollars, the 2021 SEC filing on Windows 10 PCs of 3 Sept. says that 2007 has gone.", "", []),
        ("WCAG 2.0, 2.1 and 2.2 of 12 December 2024, v3.1.7, h5bp, 11ty, COVID-19, api=1, the 75th", "", []),
        ("Commit 6597338e69 at 2026-09-14T15:39:46Z, Section 508, since 1998, on May 5, 2019", "", []),
    ],
)
def test_figures(statement, excerpt, missing):
    assert [statement[start:end] for start, end in missing_figures(statement, excerpt)] == missing


def test_a_figure_is_underlined_in_its_cell(tmp_path):
    assert found(tmp_path, library(("It held 1,350", "A \\| B held 1,530"))) == [("figure-not-in-excerpt", "1,530")]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", " \t\n").encode(),
        lambda text: text.rstrip().encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, save):
    files = library(("OPENED", "Verified"))
    assert found(tmp_path, {name: save(text) for name, text in files.items()}) == [("legacy-status", "Verified")]


@pytest.mark.parametrize("name", [LEDGER, RECEIPT])
@pytest.mark.parametrize(
    ("spoil", "rule", "cause"),
    [
        (lambda path: path.write_bytes(b"one\ncaf\xe9"), "unreadable-file", "byte 0xE9 on line 2"),
        (lambda path: path.write_text("\n" + "x" * (MAX_LINE_LENGTH + 1)), "unreadable-file", "(line 2)"),
        (lambda path: (path.touch(), os.truncate(path, 2**28)), "unreadable-file", "128 MiB"),
        (os.mkdir, "unsafe-path", "a folder"),
        (os.mkfifo, "unsafe-path", "a pipe"),
        (lambda path: path.symlink_to(path.with_name("real.txt")), "unsafe-path", "symbolic link"),
    ],
)
def test_what_cannot_be_read_names_the_cause(tmp_path, name, spoil, rule, cause):
    write_files(tmp_path, IN_ORDER)
    (tmp_path / name).rename((tmp_path / name).with_name("real.txt"))
    spoil(tmp_path / name)
    (finding,) = check(tmp_path).findings
    assert finding.rule == rule
    assert cause in finding.message


@pytest.mark.parametrize("folder", ["research", "research/library", "research/library/receipts"])
def test_a_linked_folder_is_refused(tmp_path, folder):
    write_files(tmp_path / "site", IN_ORDER)
    (tmp_path / "site" / folder).rename(tmp_path / "moved")
    (tmp_path / "site" / folder).symlink_to(tmp_path / "moved")
    assert [rule for rule, _ in found(tmp_path / "site")] == ["unsafe-path"]


def test_a_receipt_in_another_case_is_named_and_not_scaffolded_over(tmp_path):
    (finding,) = check(tmp_path, {LEDGER: IN_ORDER[LEDGER], RECEIPT.replace("DAM", "dam"): receipt()}).findings
    assert "CLAIM-dam-1.md" in finding.message
    assert [fix.title for fix in finding.fixes] == ["Mark CLAIM-DAM-1 UNVERIFIED"]
