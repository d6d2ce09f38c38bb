"""The packaged extension in code-server. The tests share one editor, and each has files or rows of its own."""

import json
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.e2e import sample
from tests.e2e.code_server import code_server, make_vsix, until
from tests.e2e.sample import LEDGER, receipt_path
from tests.e2e.workbench import open_folder
from tests.support.documents import FALSE, REVIEW, TRUE, quoting
from tests.support.project import write_files
from tests.support.web import reply, serve, trickle

# Stands in for Prettier: it claims every .md file, whatever its language, and strips indents.
FORMATTER = {
    "name": "flush-left",
    "publisher": "tests",
    "version": "1.0.0",
    "engines": {"vscode": "^1.91.0"},
    "main": "main.js",
    "activationEvents": ["*"],
}
FORMATTER_SCRIPT = """
const { languages, Range, TextEdit } = require("vscode");
exports.activate = () => languages.registerDocumentFormattingEditProvider({ pattern: "**/*.md" }, {
  provideDocumentFormattingEdits: (document) =>
    [TextEdit.replace(new Range(0, 0, document.lineCount, 0), document.getText().replace(/^ +/gm, ""))],
});
"""
WALL = reply("<title>Just a moment...</title>Verify you are human", status=403)
SETTINGS = {
    "provlsp.allowBrowser": False,
    "provlsp.allowPrivateNetwork": True,
    "editor.formatOnSave": True,
    "editor.defaultFormatter": "tests.flush-left",
}


@pytest.fixture(scope="module")
def site():
    with serve(dict(sample.PAGES)) as site:
        yield site


@pytest.fixture(scope="module")
def server(editors, vsix, tmp_path_factory):
    formatter = make_vsix(tmp_path_factory.mktemp("formatter") / "formatter.vsix", FORMATTER, FORMATTER_SCRIPT)
    with code_server(editors, [vsix, formatter], SETTINGS) as server:
        yield server


@pytest.fixture(scope="module")
def first_start(browser, server, site, tmp_path_factory):
    """Opens the folder in Restricted Mode, trusts it, and waits for the extension to install its server."""
    folder = tmp_path_factory.mktemp("harbour")
    write_files(folder, sample.workspace(site.url("/ferry")))
    with open_folder(browser, server, folder) as workbench:
        refusal = workbench.message("nothing is fetched in Restricted Mode")
        before_trust = server.private_environments
        workbench.press(refusal, "Manage Workspace Trust")
        workbench.trust()
        workbench.message("Setting up provlsp")
        until(lambda: "Starting" in server.log() or "[error]" in server.log(), "the installation", patience=600)
        assert "[error]" not in server.log(), server.log()
        expect(workbench.status.locator(".codicon-error")).to_be_visible()
        yield SimpleNamespace(workbench=workbench, before_trust=before_trust, requests=site.paths)


@pytest.fixture
def code(first_start, server, tmp_path):
    workbench = first_start.workbench
    workbench.tidy()
    yield workbench
    # pytest shows this for a test that failed.
    workbench.page.screenshot(path=tmp_path / "screen.png")
    print(f"The screen is in {tmp_path}. The extension's log ends:\n{server.log()[-3000:]}")


def test_first_start_installs_the_bundled_server_once_the_folder_is_trusted(first_start, server):
    [environment] = server.private_environments
    assert first_start.before_trust == []
    assert (environment / "ready").is_file()
    assert f"Starting {environment}/bin/python" in server.log()
    assert first_start.requests == []


def test_a_squiggle_comes_and_goes_while_typing(code):
    name = receipt_path("CLAIM-FERRY-01")
    on_disk = code.read(name)
    code.go_to(name, "/ferry")
    expect(code.editor.locator(".squiggly-error")).to_have_count(0)
    code.keyboard.type("x")
    expect(code.editor.locator(".squiggly-error")).to_have_count(1)
    assert code.read(name) == on_disk
    code.keyboard.press("Backspace")
    expect(code.editor.locator(".squiggly-error")).to_have_count(0)


def test_the_scaffold_fix_creates_a_receipt_without_evidence(code, site):
    code.go_to(LEDGER, "CLAIM-FERRY-02")
    code.quick_fix("Scaffold receipt")
    code.shows(receipt_path("CLAIM-FERRY-02"))
    scaffold = code.saved(receipt_path("CLAIM-FERRY-02"), f"url: {site.url('/ferry')}\n")
    assert re.search(r"^fetched_at: *$", scaffold, re.MULTILINE)


def test_a_rename_moves_the_receipt_and_updates_the_mentions(code):
    code.go_to("notes.md", "CLAIM-OLD-01")
    code.keyboard.press("F2")
    code.page.locator(".rename-box input").fill("CLAIM-NEW-01")
    code.keyboard.press("Enter")
    assert "CLAIM-OLD-01" not in code.saved(LEDGER, "CLAIM-NEW-01") + code.saved("notes.md", "CLAIM-NEW-01")
    assert sample.FERRY in code.read(receipt_path("CLAIM-NEW-01"))
    assert not (code.folder / receipt_path("CLAIM-OLD-01")).exists()


def test_verify_takes_the_active_manifest_and_opens_its_report(code):
    code.open("paper/refs.json")
    code.run("provlsp: Verify References")
    code.press(code.message("VERIFIED"), "Open Report")
    expect(code.page.locator(".tab.active")).to_contain_text("records.md")
    assert json.loads(code.read("paper/verification/records.json"))["records"][0]["status"] == "VERIFIED"


def test_verify_asks_which_manifest_and_reports_a_misquotation(code):
    code.run("provlsp: Verify References")
    code.choose("poster/refs.json")
    expect(code.message("MISMATCH").locator(".codicon-warning")).to_be_visible()
    assert json.loads(code.read("poster/verification/records.json"))["records"][0]["status"] == "MISMATCH"


def test_a_lens_ends_in_the_same_result_as_the_palette(code):
    code.open("paper/refs.json")
    expect(code.lens("Verify this reference", "VERIFIED").get_by_role("button", name="Open Report")).to_be_visible()


def test_a_link_in_a_users_text_stays_text_in_the_result(code, site):
    name = "[log](command:provlsp.ui.showLog)"
    write_files(code.folder, {"linked/refs.json": sample.manifest(site.url("/ferry"), name, "harbour ferry")})
    code.open("linked/refs.json")
    result = code.lens("Verify this reference", "(command:provlsp.ui.showLog)")
    expect(result.locator(".notification-list-item-message a")).to_have_count(0)


def test_audit_writes_its_report(code):
    code.run("provlsp: Audit Source Cards")
    code.press(code.message("Open Report"), "Open Report")
    expect(code.page.locator(".tab.active")).to_contain_text("source-card-audit.md")
    assert json.loads(code.read("pack/audits/source-card-audit.json"))["totals"]["cards_scanned"] == 1


def test_applying_overrides_says_first_what_will_change(code):
    code.open(f"pack/evidence/source-cards/{sample.CARD}.json")
    code.run("provlsp: Apply Overrides")
    expect(code.dialog).to_contain_text("from corrections.json to the pack pack")
    expect(code.dialog).to_contain_text("Harbour Trust")
    assert not (code.folder / "pack/evidence/source-card-overrides.jsonl").exists()
    code.dialog.get_by_role("button", name=re.compile("^Apply")).click()
    assert json.loads(code.saved("pack/evidence/source-card-overrides.jsonl", "\n"))["new_publisher"] == "Harbour Trust"


def test_capture_asks_for_a_new_claim_lets_each_answer_be_mended_and_offers_the_candidates(code, site):
    code.run("provlsp: Capture a Receipt")
    code.choose("New claim")
    code.answer("ID", "CLAIM-BIKE 01")
    code.answer("ASCII letters", "CLAIM-BIKE-01")
    code.answer("address of the page", site.url("/fery"))
    code.answer("words of the passage", "Season tickets")
    code.answer("What the claim says", "")
    code.box("cannot be left empty").fill("A season ticket covers a bicycle.")
    code.quick_input.get_by_role("button", name="Back").click()
    expect(code.box("words of the passage")).to_have_value("Season tickets")
    code.answer("words of the passage", "Season tickets for the ferry")
    expect(code.box("What the claim says")).to_have_value("A season ticket covers a bicycle.")
    code.keyboard.press("Enter")
    code.answer("subject", "transport")
    code.press(code.message("Change the Address"), "Change the Address")
    expect(code.box("address of the page")).to_have_value(site.url("/fery"))
    code.answer("address of the page", site.url("/ferry"))
    expect(code.quick_input).to_contain_text("go on sale in spring")
    code.choose("one bicycle")
    code.press(code.message("Open Receipt"), "Open Receipt")
    code.shows(receipt_path("CLAIM-BIKE-01"))
    receipt = code.saved(receipt_path("CLAIM-BIKE-01"), "snapshot: sha256:")
    assert sample.BICYCLES in " ".join(receipt.split())
    assert "| A season ticket covers a bicycle. |" in code.saved(LEDGER, "CLAIM-BIKE-01")


def test_capture_from_a_row_asks_only_for_the_words_and_lets_them_be_corrected(code):
    name = receipt_path("CLAIM-FERRY-03")
    code.go_to(LEDGER, "CLAIM-FERRY-03")
    code.quick_fix("Capture from the page")
    code.answer("words of the passage", "at the kiosk on the south quay")
    failure = code.message("Try Other Words")
    assert not (code.folder / name).exists()
    code.press(failure, "Try Other Words")
    code.answer("words of the passage", "at the kiosk on the north quay")
    assert sample.TICKETS in " ".join(code.saved(name, "snapshot: sha256:").split())


def test_capture_reads_a_saved_file(code, site):
    write_files(code.folder, {"saved.html": sample.PAGES["/ferry"]})
    code.run("provlsp: Capture from a Saved File")
    code.pick_file("The page that you saved", "saved.html")
    code.choose("New claim")
    code.answer("ID", "CLAIM-SAVED-01")
    code.answer("address of the page", site.url("/barred"))
    code.answer("words of the passage", "at the kiosk on the north quay")
    code.answer("What the claim says", "Tickets are sold on the quay.")
    code.answer("subject", "transport")
    code.saved(receipt_path("CLAIM-SAVED-01"), "saved by the user")
    assert "/barred" not in site.paths


def test_a_bot_check_leads_to_a_saved_copy(code, site):
    site.routes["/walled"] = WALL
    write_files(
        code.folder,
        {
            "walled/sources.md": sample.HEADER + sample.row("CLAIM-WALL-01", "Sold.", site.url("/walled")),
            "walled/copy.html": sample.PAGES["/ferry"],
        },
    )
    code.go_to("walled/sources.md", "CLAIM-WALL-01")
    code.quick_fix("Capture from the page")
    code.answer("words of the passage", "at the kiosk on the north quay")
    code.press(code.message("Read a Saved Copy…"), "Read a Saved Copy…")
    code.pick_file("/walled", "walled/copy.html")
    code.saved("walled/receipts/CLAIM-WALL-01.md", "saved by the user")


def test_each_refetch_opens_its_own_report(code, site):
    url = site.url("/changing")
    write_files(
        code.folder,
        {
            "changing/sources.md": sample.HEADER + sample.row("CLAIM-1", "Busy.", url),
            "changing/receipts/CLAIM-1.md": sample.receipt(url, sample.FERRY),
        },
    )
    for figure, outcome in (("4,200", "found"), ("3,100", "changed")):
        site.routes["/changing"] = sample.PAGES["/ferry"].replace("4,200", figure)
        code.open("changing/sources.md")
        code.press(code.lens("Re-fetch all", f"CLAIM-1 {outcome}"), "Open Report")
        expect(code.webview.locator("body")).to_contain_text(f"1 {outcome}.")
        code.tidy()


def test_cancelling_a_command_stops_it(code, site):
    site.routes["/slow"] = trickle()
    write_files(code.folder, {"slow/refs.json": sample.manifest(site.url("/slow"), "slow", "anything at all")})
    code.open("slow/refs.json")
    progress = code.lens("Verify all", "Verifying references")
    until(lambda: "/slow" in site.paths, "the request")
    code.press(progress, "Cancel")
    until(site.client_left.is_set, "the connection to close")
    # The server is free for the next command, and the cancelled one has written nothing.
    code.run("provlsp: Audit Source Cards")
    code.message("Open Report")
    assert not (code.folder / "slow/verification/records.json").exists()


def test_format_on_save_keeps_the_indent_of_an_excerpt(code):
    code.go_to("brief.md", "# Brief")
    code.keyboard.press("Control+End")
    code.keyboard.insert_text("  Indented.")
    code.keyboard.press("Control+s")
    assert code.saved("brief.md", "Indented.").endswith("\nIndented."), "the other formatter is not at work"

    name = receipt_path("CLAIM-FERRY-01")
    code.go_to(name, "8.7.1")
    code.keyboard.type("0")
    code.keyboard.press("Control+s")
    assert code.saved(name, "80.7.1").endswith(f"excerpt: |\n  {sample.FERRY}\n")


def test_the_status_bar_leads_to_the_evidence_view_and_that_to_a_reference(code):
    code.status.click()
    view = code.page.get_by_role("tree", name="Evidence")
    expect(view).to_contain_text("CLAIM-FERRY-01")
    expect(view).to_contain_text(sample.CARD)
    view.get_by_text("ridership", exact=True).click()
    expect(code.editor).to_have_attribute("data-uri", re.compile("/paper/refs.json$"))
    expect(code.page.locator('[id="status.editor.selection"]')).to_contain_text("Ln 4,")


def test_the_report_opens_inside_the_editor_says_when_it_is_out_of_date_and_can_be_saved(code):
    code.run("provlsp: Open Evidence Report")
    expect(code.webview.locator("body")).to_contain_text("The ferry carries 4,200 people a day.")
    write_files(
        code.folder, {"late/sources.md": sample.HEADER + sample.row("CLAIM-1", "A latecomer.", "", "UNVERIFIED")}
    )
    expect(code.page.locator(".tab.active")).to_contain_text("out of date")
    code.webview.get_by_role("link", name="Refresh it").click()
    expect(code.webview.locator("body")).to_contain_text("A latecomer.")
    expect(code.page.locator(".tab.active")).not_to_contain_text("out of date")
    code.page.locator(".editor-actions").get_by_role("button", name="Save the Report").click()
    expect(code.quick_input.locator(".quick-input-box input")).to_have_value(re.compile("evidence-report.html$"))
    code.press(code.quick_input, "OK")
    code.saved("evidence-report.html", "A latecomer.")


def test_the_walkthrough_shows_the_screenshot(code):
    code.run("Welcome: Open Walkthrough...")
    code.choose("Get Started with provlsp")
    expect(code.page.get_by_alt_text("beside the Evidence view")).not_to_have_js_property("naturalWidth", 0)


def test_a_restart_brings_the_diagnostics_back(code, server):
    starts = server.log().count("Starting")
    write_files(code.folder, {"broken/refs.json": [{"id": "a", "source": "no-such-provider"}]})
    code.run("provlsp: Restart Server")
    until(lambda: server.log().count("Starting") > starts, "a new server")
    code.open("broken/refs.json")
    expect(code.editor.locator(".squiggly-error").first).to_be_attached()
    assert len(server.private_environments) == 1


@pytest.mark.usefixtures("first_start")
def test_a_document_starts_nothing_until_it_is_verified_and_is_then_mended(browser, server, site, tmp_path):
    site.routes |= {"/review": REVIEW, "/paper": WALL}
    latex = f"\\begin{{document}}\nThey wrote that ``{FALSE}'' (\\url{{{site.url('/paper')}}}).\n\\end{{document}}\n"
    write_files(tmp_path, {"report.md": quoting(site, FALSE), "paper.tex": latex, "copy.html": REVIEW})
    with open_folder(browser, server, tmp_path) as code:
        code.page.locator(".statusbar").get_by_text("Restricted Mode").click()
        code.trust()
        code.open("report.md")
        expect(code.editor.locator(".codelens-decoration")).to_have_text("Verify This Document")
        expect(code.status).to_have_count(0)
        code.lens("Verify This Document", "Show Problems")
        expect(code.editor.locator(".codelens-decoration")).to_contain_text("1 changed")
        expect(code.status).to_have_text(re.compile(r"Evidence\s+1"))
        code.go_to("report.md", "quite")
        code.quick_fix("Use the source's wording")
        expect(code.status.locator(".codicon-check")).to_be_visible()
        code.keyboard.press("Control+s")
        code.saved("report.md", TRUE)

        code.open("paper.tex")
        code.run("provlsp: Verify This Document")
        code.message("blocked")
        code.go_to("paper.tex", "http")
        code.quick_fix("Read a Saved Copy")
        code.pick_file("/paper", "copy.html")
        expect(code.editor.locator(".squiggly-error")).to_have_count(1)
        code.status.click()
        view = code.page.get_by_role("tree", name="Evidence")
        for words in ("paper.tex", "quotation changed", "They wrote that", "report.md", "quotation found"):
            expect(view).to_contain_text(words)


@pytest.mark.usefixtures("first_start")
def test_a_first_manifest_starts_the_server(browser, server, tmp_path):
    write_files(tmp_path, {"notes.md": "See [it](https://example.org/never-fetched).\n"})
    with open_folder(browser, server, tmp_path) as code:
        code.open("notes.md")
        expect(code.editor.locator(".codelens-decoration")).to_have_text("Verify This Document")

        def write_until_seen():  # the folder's watcher may not be up yet
            write_files(tmp_path, {"refs.json": [{"id": "a", "source": "no-such-provider"}]})
            return code.status.count()

        until(write_until_seen, "the server")
        expect(code.status.locator(".codicon-error")).to_be_visible()


@pytest.mark.usefixtures("first_start")
def test_an_untrusted_folder_is_checked_but_chooses_no_program_and_fetches_nothing(browser, server, site, tmp_path):
    folder, witness = tmp_path / "stranger", tmp_path / "ran"
    planted = {
        ".venv/bin/provlsp": f"#!/bin/sh\ntouch '{witness}'\necho provlsp 1\n",
        ".vscode/settings.json": {"provlsp.path": str(folder / ".venv/bin/provlsp")},
        "provlsp.py": f"open({str(witness)!r}, 'w')\n",
    }
    write_files(folder, sample.workspace(site.url("/untrusted")) | planted)
    (folder / ".venv/bin/provlsp").chmod(0o755)
    with open_folder(browser, server, folder) as code:
        expect(code.status.locator(".codicon-error")).to_be_visible()
        code.open("paper/refs.json")
        code.run("provlsp: Verify References")
        code.message("not trusted")
    assert not witness.exists()
    assert "/untrusted" not in site.paths
