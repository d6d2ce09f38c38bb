import pytest

from tests.support.library import HEADER, IN_ORDER, LEDGER, RECEIPT, URL, check, found, lead, library, receipt, row

LEAD = ("unverified-claim", "UNVERIFIED")
OTHER = row("CLAIM-DAM-9")
OTHER_MISSING = ("missing-receipt", "CLAIM-DAM-9")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Dependents", "Dependants", [("ledger-columns", "Dependants")]),
        ("Claim ID | Domain", "`claim-id` | <b>DOMAIN</b>", []),
        ("Claim ID", "CLAIM-ID", []),
        ("| Water |", "| |", [("missing-cell", "| |")]),
        ("2025-07-01", "2025-02-29", [("invalid-accessed", "2025-02-29")]),
        ("2025-07-01", "２０２５-07-01", [("invalid-accessed", "２０２５-07-01")]),
        ("2025-07-01", "2025-07-01T23:59:59Z", []),
        ("2025-07-01", "2025-07-02", []),
        ("2025-07-01", "2025-06-30", []),
        ("2025-07-01", "2025-07-03", [("accessed-drift", "2025-07-03")]),
        ("2025-07-01", "2925-07-01", [("accessed-drift", "2925-07-01"), ("future-timestamp", "2925-07-01")]),
        ("OPENED", "opened", []),
        ("OPENED", "VERIFIED", [("legacy-status", "VERIFIED")]),
        ("OPENED", "done", [("invalid-status", "done")]),
        ("OPENED", "**OPENED**", [("cell-markup", "**OPENED**")]),
        ("OPENED", "UNVERIFIED", [LEAD, ("acted-on-unverified", "plan")]),
        ("OPENED | plan", "UNVERIFIED | N/A", [LEAD]),
        ("OPENED | plan", "UNVERIFIED | –", [LEAD]),
        ("OPENED | plan", "UNVERIFIED | none yet", [LEAD, ("acted-on-unverified", "none yet")]),
        (URL, f"`{URL}`", [("cell-markup", f"`{URL}`")]),
        (URL, f'[the dam]({URL} "title")', [("cell-markup", f'[the dam]({URL} "title")')]),
        ("It held", "`a` and `b` <br> held \\| not *all*", []),
        ("It held 1,350 megalitres.", "<address> is an element <b>", []),
        ("It held", "A <!-- in a cell, it held", []),
        ("\n|", "\n> |", []),
        ("\n|", "\n    |", []),
    ],
)
def test_cells(tmp_path, old, new, expected):
    assert found(tmp_path, library(ledger=(old, new))) == expected


@pytest.mark.parametrize(
    "url", ["ftp://water.example/a", "water.example", "https://", "https:///a", "https://a b", "https://a/\u200b"]
)
def test_invalid_url(tmp_path, url):
    assert found(tmp_path, library((URL, url), (URL, url))) == [("invalid-url", url)]


@pytest.mark.parametrize(
    "url", ["HTTP://[::1]:8080/a?b#c", "https://münchen.example/Straße_(alt)", "https://a.example/_b_"]
)
def test_valid_url(tmp_path, url):
    assert found(tmp_path, library((URL, url), (URL, url))) == []


@pytest.mark.parametrize(
    "claim_id", ["CLAIM-", "CLAIM--1", "claim-1", "CLAIM-a/b", "CLAIM-é", "CLAIM-1.2", "7", "CLAIM-" + "x" * 195]
)
def test_unsafe_id(tmp_path, claim_id):
    assert found(tmp_path, library(IN_ORDER[LEDGER] + row(claim_id))) == [("unsafe-id", claim_id)]


def test_duplicate_id_points_at_the_first(tmp_path):
    (finding, _) = check(tmp_path, library(IN_ORDER[LEDGER] + lead("CLAIM-dam-1"))).findings
    assert (finding.rule, finding.location.line_number, finding.related[0].location.line_number) == (
        "duplicate-id",
        6,
        5,
    )


def test_columns_in_any_order_and_an_extra_one(tmp_path):
    turned = "".join(
        "|".join(line.split("|")[::-1]) + f" {extra} |\n"
        for line, extra in zip((HEADER + row()).splitlines(), ("Note", "---", "x"), strict=True)
    )
    (finding,) = check(tmp_path, library(turned)).findings
    assert (finding.rule, finding.severity, finding.location.text) == ("ledger-columns", "warning", "Note")


@pytest.mark.parametrize(
    "tail",
    [
        "\n" + OTHER,
        "\nSome prose.\n" + OTHER,
        "## More\n" + OTHER,
        "\n" + OTHER + "| --- " * 8 + "|\n",
        "\n" + HEADER.replace("Claim ID", "Claim") + OTHER,
        "\n| Who | What |\n| - | - |\n" + OTHER,
        "\n" + OTHER.replace("CLAIM-DAM-9", "**CLAIM-DAM-9**"),
        OTHER.replace("Water", "Wa|ter"),
        "| CLAIM-DAM-9 | Wat",
        "CLAIM-DAM-9",
        "CLAIM-DAM-9 the half-typed row",
        "\n" + OTHER.replace(" | ", "\t").strip("| \n"),
        "\n<table><tr><td>CLAIM-DAM-9</td></tr></table>",
        "\n" + OTHER.replace("CLAIM-DAM-9", '<a id="x"></a>CLAIM-DAM-9'),
        "\n| Claim | Topic | Text | Link | Date | Seen | State | Used by |\n" + "| - " * 8 + "|\n" + OTHER,
        "\n| Claim IDs | Note |\n| - | - |\n| CLAIM-DAM-9 | new |\n",
    ],
)
def test_a_claim_that_cannot_be_read_is_reported(tmp_path, tail):
    (finding,) = check(tmp_path, library(IN_ORDER[LEDGER] + tail)).findings
    assert (finding.rule, finding.subject) == ("ledger-row", "CLAIM-DAM-9")


@pytest.mark.parametrize(
    "tail",
    [
        "\n```\nnever closed\n\n" + HEADER + OTHER,
        "\n<!-- never closed\n\n" + HEADER + OTHER,
        "\nWrite `<!--` to open one.\n\n" + HEADER + OTHER + "\nAnd `-->` closes it.\n",
        "\n```inline``` code\n\n" + HEADER + OTHER + "\n```\n",
        "\n> ```\n> ends with its quotation\n\n" + HEADER + OTHER + "\n```\n",
        "<!-- " + lead() + " -->\n" + OTHER,
        "<!-- note --> " + OTHER,
        OTHER.rstrip() + " <!-- note -->\n",
        "\n- item\n  ```\n  ends with its item\n\n" + HEADER + OTHER + "\n```\ncode\n```\n",
        "\n```\nforgotten\n\n" + HEADER + OTHER + "\n```sh\ncode\n```\n",
        "\n<!-- forgotten\n\n" + HEADER + OTHER + "\n<!-- another -->\n",
        "\n1. " + (HEADER + OTHER).replace("\n|", "\n   |"),
        "\n" + HEADER.splitlines(keepends=True)[0] + OTHER,
    ],
)
def test_nothing_hides_a_claim(tmp_path, tail):
    assert found(tmp_path, library(IN_ORDER[LEDGER] + tail)) == [OTHER_MISSING]


@pytest.mark.parametrize(
    "tail",
    [
        "\n~~~\n" + HEADER + OTHER + "~~~\n",
        "\n````md\n```\n" + HEADER + OTHER + "```\n````\n",
        "\n<!--\n" + HEADER + OTHER + "-->\n",
        "\n| Column | Meaning |\n| --- | --- |\n| Claim ID | names the receipt |\n",
        "\n| Claim | Decision |\n| --- | --- |\n| CLAIM-DAM-1 | keep |\n",
        "\nThe columns are `| Claim ID | Domain | Statement | URL |` and so on.\n",
        "\nCLAIM-DAM-1 uses a|b|c|d\n",
        "\n| Ref | Domain | URL | Status |\n| - | - | - | - |\n| CLAIM-DAM-1 | a | b | OPENED |\n",
        "CLAIM-DAM-1 is the one that matters.\n",
    ],
)
def test_examples_and_other_tables_are_not_claims(tmp_path, tail):
    assert found(tmp_path, library(IN_ORDER[LEDGER] + tail)) == []


@pytest.mark.parametrize("text", ["", "# Sources\n", HEADER])
def test_empty_ledger(tmp_path, text):
    assert [rule for rule, _ in found(tmp_path, {LEDGER: text})] == ["ledger-empty"]


def test_receipts_without_a_ledger(tmp_path):
    assert found(tmp_path, {RECEIPT: receipt()}) == [("ledger-missing", "")]


@pytest.mark.parametrize(
    ("sentence", "underlined"),
    [
        ("ALL CLAIMS VERIFIED", "ALL CLAIMS VERIFIED"),
        ("İ: **all claims** were\n> verified.", "all claims** were\n> verified"),
        (
            "Every claim in this ledger has been independently verified.",
            "Every claim in this ledger has been independently verified",
        ),
        ("All 23 claims: verified", "All 23 claims: verified"),
        ("We verified every claim.", "verified every claim"),
        ("No errors, all claims verified.", "all claims verified"),
        ("We did not rush and all claims are verified.", "all claims are verified"),
        ("Rows are verified against opened sources.", "verified against opened"),
        ("## What we did not do\nAll claims verified", "All claims verified"),
        ("Is anything not done? All claims verified.", "All claims verified"),
        ("Before publishing all claims were verified.", "all claims were verified"),
        ("Claims not from memory were verified against opened pages.", "verified against opened"),
        ("Once drafted each was verified against opened pages.", "verified against opened"),
        ("Each claim was opened and verified.", "Each claim was opened and verified"),
        (
            "All the above entries, without exception, were re-verified",
            "All the above entries, without exception, were re-verified",
        ),
        ("Everything here has been&nbsp;verified", "Everything here has been&nbsp;verified"),
        ("Nearly all claims were verified.", None),
        ("None of the 23 claims in the table below has been verified against opened pages.", None),
        ("These are not, as yet, verified against opened pages.", None),
        ("Leads are listed without being verified against opened pages.", None),
        ("We do not say that all claims were verified.", None),
        ("Not every row was verified against opened pages.", None),
        ("Not all claims are verified.", None),
        ("All claims are not verified.", None),
        ("These have not yet been verified against opened pages.", None),
        ("None was verified against opened pages.", None),
        ("We haven’t verified all claims.", None),
        ("Publish once all claims are verified.", None),
        ("All claims unverified; small claims verified by the court.", None),
        ("Each claim must be verified.", None),
    ],
)
def test_blanket_verification(tmp_path, sentence, underlined):
    findings = found(tmp_path, library(f"{sentence}\n\n{HEADER}{row()}{lead()}"))
    assert findings == [("blanket-verification", underlined)] * bool(underlined) + [LEAD]


def test_blanket_wording_is_fine_when_every_row_has_its_receipt(tmp_path):
    assert found(tmp_path, library(("# Sources", "All claims verified."))) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See CLAIM-DAM-1, _CLAIM-DAM-1_ and [it](receipts/CLAIM-DAM-1.md).", []),
        ("见CLAIM-DAM-7。 `CLAIM-DAM-8`", [("unknown-claim", "CLAIM-DAM-7"), ("unknown-claim", "CLAIM-DAM-8")]),
        ("CLAIM-ID, CLAIM-XXX, CLAIM-DAM-NN, CLAIM-DAM-*, <CLAIM-KEY>, CLAIM-<n>, DISCLAIM-1, CLAIM-based", []),
        ("```\nCLAIM-DAM-7\n```\n\n    CLAIM-DAM-7\n\n<!-- CLAIM-DAM-7 -->", []),
        ("- a list\n\n    CLAIM-DAM-7", [("unknown-claim", "CLAIM-DAM-7")]),
        ("Text <!-- CLAIM-X-1 --> at https://a.example/CLAIM-X-2 is CLAIM-DAM-1-based.", []),
        ("We rely on CLAIM-DAM-2.", [("cites-unverified", "CLAIM-DAM-2")]),
        ("Caf\xe9 CLAIM-DAM-7".encode("latin-1"), [("unknown-claim", "CLAIM-DAM-7")]),
    ],
)
def test_citations(tmp_path, text, expected):
    files = library(
        IN_ORDER[LEDGER] + lead(), **{"notes/plan.md": text, "research/unresolved-claims.md": "CLAIM-DAM-2"}
    )
    assert found(tmp_path, files) == [*expected, LEAD]


def test_an_inner_library_answers_for_its_own_documents(tmp_path):
    inner = {"site/sources.md": HEADER + lead("CLAIM-IN-1"), "site/unresolved-claims.md": "CLAIM-IN-1 CLAIM-DAM-1"}
    assert found(tmp_path, library(**inner)) == [LEAD, ("unknown-claim", "CLAIM-DAM-1")]


def test_a_row_that_is_cut_off_is_reported_whatever_its_id(tmp_path):
    assert found(tmp_path, library(IN_ORDER[LEDGER] + "\n" + row("DAM-9"))) == [("ledger-row", row("DAM-9").strip())]


def test_a_failed_fetch_does_not_excuse_blanket_wording(tmp_path):
    ledger = f"All claims verified.\n\n{HEADER}{row(status='UNVERIFIED', dependents='')}"
    assert found(tmp_path, library(ledger, receipt("", result="403")))[0][0] == "blanket-verification"
