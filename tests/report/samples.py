"""Projects to report on, made by the real commands against a loopback site."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from provlsp.cli.main import main
from tests.support.project import REPOSITORY, provlsp, write_files

LEDGER = "research/library/sources.md"
HEADER = (
    "# Sources\n\n| Claim ID | Domain | Statement | URL | Published | Accessed | Status | Dependents |\n"
    "| --- | --- | --- | --- | --- | --- | --- | --- |\n"
)
RIDERS = "The night tram carried 3,100 passengers a week in its first winter, twice what the council had planned for."
FARES = "A night fare costs 2 euros, and holders of a season ticket ride free on every line that leaves the old market."
DEPOT = "The depot on Kiln Street is not large enough for more than 14 trams, so the rest stand outside until morning."
NOISE = (
    "Residents along the river made 62 complaints about noise, most of them about the curve at the foot of the hill."
)
ARABIC = "نقل الترام الليلي 3100 راكب في الأسبوع خلال شتائه الأول (بحسب تقرير Metro)، وهو ضعف ما خطط له المجلس البلدي."
PAGES = {
    "/tram": "<title>The night tram, one year on</title><main><h1>The night tram, one year on</h1>"
    "<p>The service began in November, after a petition from hospital staff who had no way home.</p>"
    f"<p>{RIDERS} Fridays were the busiest nights.</p><p>{FARES}</p><p>{DEPOT}</p><p>{NOISE}</p>"
    "<p>The council will decide in spring whether to keep the service.</p></main>",
    "/ar": f"<html lang=ar dir=rtl><p>بدأت الخدمة في نوفمبر بعد عريضة من موظفي المستشفى.</p><p>{ARABIC}</p><p>وسيقرر المجلس في الربيع.</p>",
}


def receipt_path(claim):
    return f"research/library/receipts/{claim}.md"


def row(claim, statement, url, status="OPENED", domain="transport"):
    return f"| {claim} | {domain} | {statement} | {url} | unknown | {datetime.now(UTC):%Y-%m-%d} | {status} | none |\n"


def receipt(url, excerpt, tool="curl 8.7.1"):
    fields = f"url: {url}\nfetched_at: {datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}\ntool: {tool}\nresult: 200\n"
    return f"{fields}published: unknown\nexcerpt: |\n  {excerpt}\n"


def reference(name, url, quote, label=""):
    return {
        "id": name,
        "label": label,
        "source": "generic-html",
        "locator": {"url": url},
        "assert": {"contains": quote},
    }


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def append_rows(root, *rows):
    with open(root / LEDGER, "a", encoding="utf-8") as ledger:
        ledger.writelines(rows)


def _in_process(*words):
    """A command that fetches. It gets a thread of its own, because Playwright keeps an event loop in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(main, [*map(str, words), "--allow-private-network"]).result()


def capture(root, claim, url, quote, statement="The page says so."):
    if not (root / LEDGER).exists():
        write_files(root, {LEDGER: HEADER})
    options = ["--url", url, "--quote", quote, "--statement", statement, "--domain", "transport"]
    assert _in_process("capture", claim, "--library", root, *options) == 0


def mixed_project(root, site):
    """Every verdict and every kind, a silenced warning, and a finding that belongs to no item. `site` serves PAGES."""
    url = site.url("/tram")
    capture(root, "CLAIM-TRAM-01", url, RIDERS, "The night tram carries 3,100 people a week.")
    capture(root, "CLAIM-TRAM-02", url, DEPOT, "The depot holds 40 trams.")
    replace_in(root / receipt_path("CLAIM-TRAM-02"), "14 trams", "40 trams")
    capture(root, "CLAIM-TRAM-03", url, NOISE, "There were 70 complaints about noise.")
    capture(root, "CLAIM-TRAM-04", url, FARES, "Ten night fares cost 20 euros.")
    capture(root, "CLAIM-TRAM-05", site.url("/ar"), ARABIC, "Metro: ينقل الترام الليلي 3100 راكب في الأسبوع.")
    append_rows(
        root,
        row("CLAIM-TRAM-06", "Season tickets are valid at night.", url),
        row("CLAIM-TRAM-07", "Other towns are copying the service.", url, "UNVERIFIED"),
        row("CLAIM-TRAM-08", "The service began after a petition.", url),
    )
    references = [
        reference("riders", url, "carried 3,100 passengers a week", "Riders in the first winter"),
        reference("depot", url, DEPOT.replace("is not", "is"), "Room in the depot"),
        reference("minutes", site.url("/gone"), "The motion was carried", "The council's minutes"),
    ]
    write_files(
        root,
        {
            receipt_path("CLAIM-TRAM-06"): receipt(url, FARES),
            "brief.md": "# Brief\n\nThe tram is busy (CLAIM-TRAM-01) and punctual (CLAIM-TRAM-99).\n",
            "provlsp.toml": '[[silence]]\nrule = "figure-not-in-excerpt"\nid = "CLAIM-TRAM-04"\nreason = "Ten times the fare."\n',
            "paper/refs.json": {"refs": references},
        },
    )
    assert _in_process("verify", "--refs", root / "paper" / "refs.json") == 1
    shutil.copytree(REPOSITORY / "fixtures" / "pack", root / "pack")


def report(root, *arguments):
    """The page's path."""
    done = provlsp(root, "report", *arguments, "--out", "report.html")
    assert done.returncode == 0, done.stderr
    return root / "report.html"
