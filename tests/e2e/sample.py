"""A small workspace with a library, two manifests and a pack, and the pages that they cite."""

from datetime import UTC, datetime

LEDGER = "research/library/sources.md"
HEADER = (
    "# Sources\n\n"
    "| Claim ID | Domain | Statement | URL | Published | Accessed | Status | Dependents |\n"
    "| --- | --- | --- | --- | --- | --- | --- | --- |\n"
)
FERRY = "The harbour ferry carried 4,200 passengers a day in its first summer, twice what the council had planned for."
TICKETS = "Season tickets for the ferry go on sale in spring at the kiosk on the north quay, and are valid for a year."
BICYCLES = (
    "Season tickets for the ferry also cover one bicycle for each holder, provided that there is room on the deck."
)
CARD = "src_00000000f377"
PAGES = {"/ferry": f"<title>Harbour ferry</title><h1>Harbour ferry</h1><p>{FERRY}</p><p>{TICKETS}</p><p>{BICYCLES}</p>"}


def receipt_path(claim):
    return f"research/library/receipts/{claim}.md"


def row(claim, statement, url, status="OPENED"):
    return f"| {claim} | transport | {statement} | {url} | unknown | {datetime.now(UTC):%Y-%m-%d} | {status} | none |\n"


def receipt(url, excerpt):
    fields = f"url: {url}\nfetched_at: {datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}\ntool: curl 8.7.1\nresult: 200\n"
    return f"{fields}published: unknown\nexcerpt: |\n  {excerpt}\n"


def manifest(url, name, quote):
    return {"refs": [{"id": name, "source": "generic-html", "locator": {"url": url}, "assert": {"contains": quote}}]}


def card(url):
    return {
        "source_id": CARD,
        "receipt_id": "rcpt_00000000f377_1",
        "section_id": "01-transport",
        "url": url,
        "final_url": None,
        "fetched_at": "2025-05-06T08:00:00.000Z",
        "publisher": None,
        "published_at": None,
        "title": "Harbour ferry",
        "source_type": "secondary",
        "relevance": "high",
        "key_points": [],
        "limitations": [],
        "asserts": "The ferry is busier than planned.",
        "scope": None,
        "not": None,
        "extracted_by": "heuristic",
        "extracted_at": "2025-05-06T08:00:01.000Z",
    }


def workspace(url):
    rows = [
        row("CLAIM-FERRY-01", "The ferry carries 4,200 people a day.", url),
        row("CLAIM-FERRY-02", "The ferry runs in summer.", url),
        row("CLAIM-FERRY-03", "Season tickets are sold on the quay.", url),
        row("CLAIM-OLD-01", "The ferry beat its plan.", url),
    ]
    return {
        LEDGER: HEADER + "".join(rows),
        receipt_path("CLAIM-FERRY-01"): receipt(url, FERRY),
        receipt_path("CLAIM-OLD-01"): receipt(url, FERRY),
        "notes.md": "It beat its plan (CLAIM-OLD-01).\n",
        "brief.md": "# Brief\n\nThe ferry is busy (CLAIM-FERRY-01).\n",
        "paper/refs.json": manifest(url, "ridership", "carried 4,200 passengers a day"),
        "poster/refs.json": manifest(url, "misquoted", "carried 4,900 passengers a day"),
        f"pack/evidence/source-cards/{CARD}.json": card(url),
        "pack/corrections.json": [
            {"source_id": CARD, "new_publisher": "Harbour Trust", "reason": "Named in the footer."}
        ],
    }
