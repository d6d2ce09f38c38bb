"""Packs for tests, written as research-os writes them."""

import hashlib
import json
from pathlib import Path

from provlsp.cards.actions.reports import build_report
from provlsp.cards.audit.auditing import audit_cards
from provlsp.cards.audit.contents import Contents
from provlsp.cards.layout import PackPaths
from provlsp.cards.project import Pack
from provlsp.core.files import Files
from provlsp.core.text import TextFile
from provlsp.engine.context import context_for
from provlsp.engine.survey import Walker
from provlsp.engine.workspace import Workspace
from tests.support.project import REPOSITORY, write_files

RESEARCH_OS = REPOSITORY / "tests/e2e/oracle/node_modules/.bin/research-os"
TITLE = "Tidal gauges of the northern estuary"
WHEN = "2026-03-02T08:00:00.000Z"
ARTICLE = "The gauge at the harbour mouth has logged every tide since it was rebuilt. " * 40
LEDGER = "evidence/source-card-overrides.jsonl"
LOG = "evidence/fetch-log.jsonl"
REBUILDS = "evidence/source-card-rebuilds.jsonl"
PROPOSAL = "proposed-overrides.json"
CONFIG = f"research_os_version: 0.14.0\ncreated_at: '{WHEN}'\ntopic: Tides in the northern estuary\n"
BOT = "bot_check_or_captcha_detected"
WORDS = "extraction_suspect_word_count_mismatch"
IDENTITY = "source_identity_mismatch"


def source_id(number):
    return f"src_{number:012x}"


def card_path(number):
    return f"evidence/source-cards/{source_id(number)}.json"


def page(text=ARTICLE, title=TITLE, head=""):
    return f"<!doctype html><html><head><title>{title}</title>{head}</head><body><p>{text}</p></body></html>"


def lines(entries):
    return "".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries)


def read_lines(path):
    return [json.loads(line) for line in Path(path).read_bytes().decode().split("\n") if line]


def proposed(number=1, **keys):
    return {"source_id": source_id(number), "reason": "Read the page."} | keys


def recorded(number=1, **keys):
    signature = {"url": "https://tides.example/a", "operator": "ada", "created_at": WHEN, "pack_version": "0.14.0"}
    return proposed(number, **signature | keys)


def write_pack(root, *sources):
    """Each source is a dict of card fields, with `body` (None for no cached one) and `log` (its log entry's fields)."""
    entries = []
    for number, source in enumerate(sources, 1):
        fields = dict(source)
        body, logged = fields.pop("body", page()), fields.pop("log", {})
        data = body.encode() if isinstance(body, str) else body or b""
        url, raw = fields.get("url", "https://tides.example/a"), f"evidence/raw/{source_id(number)}.html"
        identity = {"source_id": source_id(number), "receipt_id": f"rcpt_{number:x}_17", "section_id": "01-tides"}
        card = {
            **identity,
            "url": url,
            "final_url": url,
            "fetched_at": WHEN,
            "publisher": "Harbour Office",
            "published_at": None,
            "title": TITLE,
            "source_type": "secondary",
            "relevance": "medium",
            "key_points": [],
            "limitations": [],
            "asserts": "Every tide is logged.",
            "scope": None,
            "not": None,
            "extracted_by": "heuristic",
            "extracted_at": WHEN,
        }
        entry = {
            **identity,
            "requested_url": url,
            "final_url": url,
            "status": 200,
            "status_text": "OK",
            "content_type": "text/html; charset=utf-8",
            "fetched_at": WHEN,
            "byte_count": len(data),
            "sha256": hashlib.sha256(data).hexdigest(),
            "title": None,
            "raw_text_path": raw,
            "fetch_outcome": "ok",
            "fetch_error": None,
            "extraction_outcome": "ok",
            "extraction_extractor": "heuristic",
            "extraction_error": None,
            "fetch_duration_ms": 350,
        }
        entries += [] if logged is None else [entry | logged]
        write_files(root, {card_path(number): card | fields} | ({} if body is None else {raw: data}))
    write_files(root, {LOG: lines(entries), "research.yaml": CONFIG})


def check(root, buffers=None):
    """The pack's `Checked`, with `buffers` (relative path to text) laid over the disk."""
    checked = workspace(root, buffers).check_project(Pack(str(root)))
    assert not checked.tracebacks, checked.tracebacks[0]
    return checked


def workspace(root, buffers=None, disk=None):
    files = Files(disk, {str(root / name): TextFile(str(root / name), text) for name, text in (buffers or {}).items()})
    return Workspace(files, Walker().survey(files, [str(root)]))


def marked(root, buffers=None):
    """Each finding as its rule and the text that it underlines."""
    return sorted((each.rule, each.location.text) for each in check(root, buffers).findings if not each.mirror)


def report(root):
    pack = Contents(PackPaths(str(root)), Files(), context_for(str(root)).settings)
    return build_report(pack, list(audit_cards(pack)))


def kinds(root):
    return [row["kind"] for row in report(root)["findings"]]
