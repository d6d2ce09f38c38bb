import json
import os
import shutil

import mistune
import pytest

from provlsp.cards.project import Pack
from tests.cards.packs import (
    ARTICLE,
    BOT,
    IDENTITY,
    LEDGER,
    LOG,
    PROPOSAL,
    TITLE,
    WORDS,
    card_path,
    check,
    kinds,
    lines,
    marked,
    page,
    proposed,
    read_lines,
    recorded,
    report,
    source_id,
    workspace,
    write_pack,
)
from tests.support.project import provlsp, write_files


def words(count):
    return "tide " * count


SCRIPT = "<script>run()</script>"
CHALLENGE = page("Robot check")
KINDS = {
    "marker at the word limit": (BOT, {"body": page("CAPTCHA " + words(99))}),
    "marker past it": ("no_action", {"body": page("CAPTCHA " + words(100))}),
    "marker in a script of a long page": ("no_action", {"body": page(head="<script src=/_Incapsula_Resource></script>")}),
    "today's challenge page": (BOT, {"body": page(words(60), head="<meta id=anubis_challenge>")}),
    "dense script": (BOT, {"body": page(words(60), head=f"<script>{'x' * 600}</script>")}),
    "dense script, logged as large": ("no_action", {"body": page(words(60), head=f"<script>{'x' * 3000}</script>")}),
    "scripts and 50 words": (BOT, {"body": page(words(50), head=SCRIPT)}),
    "scripts and 51 words": ("no_action", {"body": page(words(51), head=SCRIPT)}),
    "script text is not prose": (BOT, {"body": page(f"Wait<script>{words(900)}</script>")}),
    "fast small page": (BOT, {"body": page(words(9)), "log": {"fetch_duration_ms": 100}}),
    "fast small text": ("no_action", {"body": "3.1", "log": {"fetch_duration_ms": 9, "content_type": "text/plain"}}),
    "HTML by its tag": (BOT, {"body": page("Wait", head=SCRIPT), "log": {"content_type": None}}),
    "Thai prose": ("no_action", {"body": page("ระดับน้ำขึ้นสูงสุดในปากแม่น้ำ" * 60, head=SCRIPT)}),
    "long card": (WORDS, {"body": page(words(200)), "limitations": [words(400)], "not": words(400)}),
    "long card, fuller body": ("no_action", {"body": page(words(201)), "key_points": [words(900)]}),
    "long card, empty body": (WORDS, {"body": "", "scope": words(800)}),
    "one keyword in five": ("no_action", {"title": "Tidal moths, ferns, clay, wool"}),
    "one keyword in six": (IDENTITY, {"title": "Tidal moths, ferns, clay, wool, salt"}),
    "function words do not match": (IDENTITY, {"title": "The moths"}),
    "title without keywords": ("no_action", {"title": "On it"}),
    "only an SVG title": ("no_action", {"body": f"<html><svg><title>Close icon</title></svg>{ARTICLE}"}),
    "SVG title first": ("no_action", {"body": f"<html><svg><title>Icon</title></svg><title>{TITLE}</title>{ARTICLE}"}),
    "Japanese titles alike": ("no_action", {"title": "河口の潮位について", "body": page(title="北部河口の潮位観測｜港")}),
    "Japanese titles apart": (IDENTITY, {"title": "渡り鳥の睡眠", "body": page(title="北部河口の潮位観測")}),
    "Hindi titles apart": (IDENTITY, {"title": "पक्षियों की नींद", "body": page(title="नदी में ज्वार")}),
    "Greek capitals drop their accents": ("no_action", {"title": "Παλίρροιες", "body": page(title="ΠΑΛΙΡΡΟΙΕΣ")}),
    "Arabic with and without vowels": ("no_action", {"title": "المِينَاء", "body": page(title="الميناء")}),
    "Turkish capitals": ("no_action", {"title": "KIYI İSKELESİ", "body": page(title="Kıyı iskelesi")}),
    "voiced kana are other letters": (IDENTITY, {"title": "ガラス", "body": page(title="カラフル")}),
    "text that mentions the title tag": ("no_action", {"body": f"Set `<title>` first. {ARTICLE}", "log": {"content_type": "text/markdown"}}),
    "decomposed accents": ("no_action", {"title": "Mare\u0301e", "body": page(title="MARÉE")}),
    "a legacy character set": (
        "no_action",
        {"title": "Приливы", "body": page(title="Приливы").encode("cp1251"), "log": {"content_type": "text/html; charset=windows-1251"}},
    ),
    "whole numbers with a point": (BOT, {"body": CHALLENGE, "precedence_level": 6.0, "log": {"status": 200.0}}),
    "binary body": ("no_action", {"body": b"%PDF-1.7 \xff\x00 " * 500, "log": {"content_type": "application/pdf"}}),
    "bot check before word count": (BOT, {"body": CHALLENGE, "key_points": [words(900)], "title": "Moths"}),
    "severity before GitHub": (IDENTITY, {"url": "https://github.com/a/b", "title": "Moths"}),
    "type before publisher": ("source_type_mismatch", {"url": "https://reddit.com/a", "publisher": None}),
}  # fmt: skip


@pytest.mark.parametrize("name", KINDS)
def test_kind(tmp_path, name):
    kind, source = KINDS[name]
    write_pack(tmp_path, source)
    assert kinds(tmp_path) == [kind]


def test_findings_are_on_the_cards_own_values(tmp_path):
    write_pack(
        tmp_path,
        {"body": CHALLENGE},
        {"title": "Moths"},
        {"body": page(words(150)), "key_points": [words(900)]},
        {"url": "https://github.com/a/b"},
        {"url": "https://reddit.com/a"},
        {"publisher": None},
        {},
    )
    assert [(each.subject, each.severity, each.location.text) for each in check(tmp_path).findings] == [
        (source_id(1), "error", '"https://tides.example/a"'),
        (source_id(2), "error", '"Moths"'),
        (source_id(3), "error", '"key_points"'),
        (source_id(4), "warning", '"https://github.com/a/b"'),
        (source_id(5), "warning", '"secondary"'),
        (source_id(6), "warning", "null"),
    ]


def test_project_rules_make_flags_and_publishers_fire(tmp_path):
    write_pack(tmp_path, {"url": "https://farm.example/"}, {}, {"publisher": "port  AUTHORITY"})
    rules = '[[classifier]]\nhost = "farm.example"\nflag = "farm"\n[[classifier]]\nhost = "tides.example"\npublisher = "Port Authority"\n'
    write_files(tmp_path, {"provlsp.toml": rules})
    assert kinds(tmp_path) == ["classifier_flagged", "publisher_mismatch", "no_action"]
    assert marked(tmp_path) == [
        ("classifier-flagged", '"https://farm.example/"'),
        ("publisher-mismatch", '"Harbour Office"'),
    ]


def test_a_projects_flag_does_not_make_a_page_githubs(tmp_path):
    write_pack(tmp_path, {})
    write_files(tmp_path, {"provlsp.toml": '[[classifier]]\nhost = "tides.example"\nflag = "github-ui-html"\n'})
    assert marked(tmp_path) == [("classifier-flagged", '"https://tides.example/a"')]


def test_latest_override_wins_per_field_as_an_instant(tmp_path):
    write_pack(tmp_path, {})
    entries = [
        recorded(new_source_type="docs", created_at="2026-05-01T09:00:00Z"),
        recorded(new_source_type="forum", new_publisher="Early", created_at="2026-05-01T10:00:00+02:00"),
        recorded(new_publisher=None, new_source_type=None, created_at="2026-05-01T08:00:00.000Z"),
    ]
    write_files(tmp_path, {LEDGER: lines(entries)})
    (row,) = report(tmp_path)["findings"]
    assert (row["effective_source_type"], row["effective_publisher"], row["kind"]) == ("docs", None, "override_applied")


def test_a_clearing_goes_stale_and_is_renewed(tmp_path):
    write_pack(tmp_path, {"body": CHALLENGE})
    early = recorded(clear_severities=[BOT], created_at="2026-01-01T00:00:00Z")
    write_files(tmp_path, {LEDGER: lines([early])})
    assert (kinds(tmp_path), marked(tmp_path)) == (["override_applied"], [("stale-waiver", f'"{BOT}"')])
    write_files(tmp_path, {LEDGER: lines([early, recorded(clear_severities=[BOT])])})
    assert marked(tmp_path) == []


def test_the_latest_fetch_counts(tmp_path):
    write_pack(tmp_path, {})
    (good,) = read_lines(tmp_path / LOG)
    failed = good | {"fetch_outcome": "http_error", "fetch_error": "410 Gone", "raw_text_path": None}
    write_files(tmp_path, {LOG: lines([good, failed | {"fetched_at": "2026-03-02T09:00:00+02:00"}])})
    assert marked(tmp_path) == []
    write_files(tmp_path, {LOG: lines([failed | {"fetched_at": "2026-03-03T00:00:00Z"}, good])})
    assert marked(tmp_path) == [("failed-fetch", '"https://tides.example/a"')]


def test_body_hash_allows_for_line_ends_only(tmp_path):
    body, raw = page() + "\n\n", f"evidence/raw/{source_id(1)}.html"
    write_pack(tmp_path, {"body": body})
    write_files(tmp_path, {raw: body.replace("\n", "\r\n")})
    assert marked(tmp_path) == []
    write_files(tmp_path, {raw: body.replace("every", "no", 1)})
    assert [rule for rule, _ in marked(tmp_path)] == ["body-hash"]


@pytest.mark.parametrize("path", ["../outside.html", "..\\outside.html", "/outside.html", "C:\\outside.html", "evidence/link.html", "evidence/up/outside.html", "evidence/pipe", "evidence/raw"])  # fmt: skip
def test_a_body_out_of_bounds_is_not_read(tmp_path, path):
    root = tmp_path / "pack"
    write_pack(root, {"log": {"raw_text_path": path}})
    write_files(tmp_path, {"outside.html": CHALLENGE})
    (root / "evidence/link.html").symlink_to(tmp_path / "outside.html")
    (root / "evidence/up").symlink_to(tmp_path)
    os.mkfifo(root / "evidence/pipe")
    assert marked(root) == [("unsafe-path", json.dumps(path))]
    assert report(root)["totals"]["cards_without_body"] == 1


def test_broken_files_hide_nothing_and_are_named(tmp_path):
    write_pack(tmp_path, {}, {"source_type": "blog"}, {}, {"body": None}, {"log": None}, {"body": CHALLENGE}, {})
    log = (tmp_path / LOG).read_text()
    (tmp_path / card_path(7)).unlink()
    (tmp_path / card_path(7)).mkdir()
    write_files(
        tmp_path,
        {card_path(1): '{"source_id": "src_', card_path(3): b"\xff", LOG: '{"receipt_id": "rc\n' + log, LEDGER: "[]\n"},
    )
    found = report(tmp_path)
    assert [(row["kind"], row["body_checked"]) for row in found["findings"]] == [("no_action", False)] * 2 + [
        (BOT, True)
    ]
    assert found["not_checked"] == [
        "4 broken cards could not be audited.",
        "1 card could not be checked for the three severities: no cached body.",
        "1 card could not be checked for the three severities: no entry in the fetch log.",
        "1 line of the fetch log could not be read, and had no effect.",
        "1 line of the override ledger could not be read, and had no effect.",
    ]
    assert {(each["rule"], each["path"]) for each in found["problems"]} == {
        ("invalid-card", card_path(1)),
        ("invalid-card", card_path(2)),
        ("unreadable-file", card_path(3)),
        ("unsafe-path", card_path(7)),
        ("invalid-log-line", LOG),
        ("invalid-override", LEDGER),
    }


def test_a_body_nested_without_end_is_refused(tmp_path):
    write_pack(tmp_path, {"body": "<div>" * 200_000})
    assert marked(tmp_path) == [("unreadable-file", f'"evidence/raw/{source_id(1)}.html"')]
    assert report(tmp_path)["totals"]["cards_without_body"] == 1


def test_a_copied_card_is_reported(tmp_path):
    write_pack(tmp_path, {})
    card = (tmp_path / card_path(1)).read_text()
    write_files(tmp_path / "evidence/source-cards", {"copy.json": card, "._copy.json": b"\0\5", "notes.txt": ""})
    assert marked(tmp_path) == [("invalid-card", f'"{source_id(1)}"')]


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_files_from_windows_are_read_and_named(tmp_path, codec):
    write_pack(
        tmp_path,
        {"body": CHALLENGE, "publisher": None, "log": {"raw_text_path": f"evidence\\raw\\{source_id(1)}.html"}},
    )
    write_files(tmp_path, {LEDGER: lines([recorded(new_publisher="Häfen")])})
    expected = report(tmp_path)["findings"]
    for name in (card_path(1), LOG, LEDGER, "research.yaml"):
        write_files(tmp_path, {name: (tmp_path / name).read_text("utf-8").replace("\n", "\r\n").encode(codec)})
    assert report(tmp_path)["findings"] == expected
    assert [rule for rule, _ in marked(tmp_path)] == ["bot-check-or-captcha-detected"] + ["unportable-file"] * 3


def test_only_a_checked_card_passes(tmp_path):
    write_pack(tmp_path, {}, {"body": None}, {"publisher": None}, {"body": CHALLENGE}, {"title": ""}, {})
    torn = f'{{"source_id": "{source_id(6)}", "fetched_at": "2027-'
    write_files(tmp_path, {PROPOSAL: [proposed(reason="")], LOG: (tmp_path / LOG).read_text() + torn})
    context = workspace(tmp_path).context(str(tmp_path))
    findings = [each for each in check(tmp_path).findings if each.rule != "invalid-log-line"]
    items = Pack(str(tmp_path)).evidence(context, findings, detailed=True)
    assert [item.verdict for item in items] == ["passed", "unchecked", "warning", "failed", "failed", "unchecked"]
    assert report(tmp_path)["findings"][-1]["body_checked"] is False


@pytest.mark.parametrize("body", ["", " \n", page(""), b"%PDF-1.7 " + b"obj " * 900, b"\x89PNG\0 " * 900], ids=len)
def test_a_body_with_no_text_is_not_a_pass(tmp_path, body):
    write_pack(tmp_path, {"body": body})
    context = workspace(tmp_path).context(str(tmp_path))
    assert [item.verdict for item in Pack(str(tmp_path)).evidence(context, [], detailed=False)] == ["unchecked"]
    assert report(tmp_path)["not_checked"] == [
        "1 card could not be checked for the three severities: a cached body with no text."
    ]


def test_both_reports_and_text_that_stays_text(tmp_path):
    url = "https://tides.example/<b>|\x1b[31m[x](javascript:y)" + "a" * 60
    write_pack(tmp_path, {}, {"url": url, "body": page(title="a | *moth* &lt;img src=x&gt;")})
    plain = provlsp(tmp_path, "source-card", "audit")
    assert (plain.returncode, "\x1b" in plain.stdout) == (0, False)
    done = provlsp(tmp_path.parent, "audit", "--pack", tmp_path.name, "--json")
    assert done.stdout == (tmp_path / "audits/source-card-audit.json").read_text("utf-8")
    assert json.loads(done.stdout)["totals"][IDENTITY] == 1
    html = mistune.html((tmp_path / "audits/source-card-audit.md").read_text("utf-8"))
    row = html[html.index(source_id(2)) :]
    assert (source_id(1) in html, row.count("<td")) == (False, 7)
    assert not any(markup in row for markup in ("<b>", "<img", "<a ", "<em>", "a" * 30))


def test_the_markdown_names_and_links_each_card_and_agrees_with_the_headline(tmp_path):
    url = "https://tides.example/" + "long/" * 20
    write_pack(tmp_path, {"url": url, "body": page(title="Moths of the moor")})
    assert provlsp(tmp_path, "audit").returncode == 0
    report = tmp_path / "audits/source-card-audit.md"
    html, card = mistune.html(report.read_text("utf-8")), f"evidence/source-cards/{source_id(1)}.json"
    title = json.loads((tmp_path / card).read_bytes())["title"]
    assert f'<a href="../{card}">{source_id(1)}</a> {title}' in html
    assert f'<a href="{url}">{url[:59]}…</a>' in html
    assert ("Moths of the moor" in html, "fetched_title=" in html) == (True, False)
    shutil.rmtree(tmp_path / "evidence/raw")
    path = tmp_path / card
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"url": "https://reddit.com/a"}))
    assert "1 whose body was not checked, counting 1 of those to look at" in provlsp(tmp_path, "audit").stdout
    assert "| Cards whose body was not checked | 1 |" in report.read_text("utf-8")


def test_a_folder_that_is_no_pack(tmp_path):
    done = provlsp(tmp_path, "audit")
    assert (done.returncode, "evidence/source-cards" in done.stderr, os.listdir(tmp_path)) == (2, True, [])
