"""The audit's two reports, in the form that research-os writes."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import zip_longest
from typing import Any
from urllib.parse import quote

from provlsp import __version__
from provlsp.cards.actions.guards import refuse_links
from provlsp.cards.audit.auditing import Audited, not_checked, totals
from provlsp.cards.audit.contents import Contents
from provlsp.cards.layout import FORMAT_VERSION, PackPaths
from provlsp.cards.rules import findings as rules
from provlsp.cards.rules.drafts import Drafts
from provlsp.cards.times import timestamp
from provlsp.core.escape import for_markdown, markdown_link
from provlsp.core.writing import Write, locked, write_all

TOTAL_LABELS = {
    "cards_scanned": "Cards scanned",
    "cards_with_overrides": "Cards with overrides",
    "bot_check_or_captcha_detected": "Bot check or CAPTCHA",
    "extraction_suspect_word_count_mismatch": "Card far longer than its body",
    "source_identity_mismatch": "Title of another source",
    "github_ui_html": "GitHub interface pages",
    "classifier_flagged_other": "Flagged by another rule",
    "source_type_mismatches": "Source-type mismatches",
    "publisher_mismatches": "Publisher mismatches",
    "publisher_missing": "Publisher missing",
    "no_action": "No finding in what was checked",
    "cards_without_body": "Cards whose body was not checked",
    "cards_broken": "Broken cards, not scanned",
}
_URL_WIDTH = 60

Report = dict[str, Any]


def build_report(pack: Contents, audited: Sequence[Audited]) -> Report:
    unchecked = {
        "cards_without_body": sum(not each.body_checked for each in audited),
        "cards_broken": len(pack.card_files) - len(audited),
    }
    return {
        "schema_version": 1,
        "pack_path": pack.layout.root,
        "audited_at": timestamp(datetime.now(UTC)),
        "research_os_version": FORMAT_VERSION,
        "generator": f"provlsp {__version__}",
        "totals": totals(audited) | unchecked,
        "findings": [_row(each) for each in audited],
        "not_checked": not_checked(pack, audited),
        "problems": list(_problems(pack, audited)),
    }


def _row(audited: Audited) -> dict[str, Any]:
    raw, rule = audited.card.fields, audited.classification
    return {
        "source_id": raw.source_id,
        "url": raw.url,
        "kind": audited.kind,
        "raw_source_type": raw.source_type,
        "classifier_source_type": rule.source_type,
        "effective_source_type": audited.source_type,
        "raw_publisher": raw.publisher,
        "effective_publisher": audited.publisher,
        "classifier_rule_hint": rule.hint,
        "classifier_precedence_level": rule.level,
        "override_in_effect": audited.overrides.decides,
        "severities": [severity.as_json() for severity in audited.severities],
        "body_checked": audited.body_checked,
    }


def _problems(pack: Contents, audited: Sequence[Audited]) -> Iterator[dict[str, Any]]:
    """What `check` finds in the pack's own files beside the audit's kinds."""
    waivers = rules.stale_waivers(audited, Drafts(pack, []))
    for finding in (*rules.broken_files(pack), *rules.ledger(pack), *rules.fetches(audited), *waivers):
        if not finding.mirror:
            yield {
                "rule": finding.rule,
                "severity": finding.severity,
                "path": pack.layout.relative(finding.location.source.path),
                "line": finding.location.line_number,
                "message": finding.message,
            }


def as_json(report: Report) -> str:
    text = json.dumps(report, indent=2, ensure_ascii=False) + "\n"
    # A path that is not UTF-8 holds surrogates, which only an escape can carry.
    return text.encode(errors="backslashreplace").decode()


def as_markdown(report: Report, audited: Sequence[Audited] = ()) -> str:
    """`audited` gives what the JSON lacks: the cards' titles and files, and each reason as a sentence."""
    lines = [
        "# Source-card audit",
        "",
        f"- Pack: {for_markdown(os.path.basename(report['pack_path']))}",
        f"- Audited at: {report['audited_at']}",
        f"- By: {report['generator']}, in the format of research-os {report['research_os_version']}",
        "",
        "## Totals",
        "",
        *_table(["Metric", "Count"], [[label, str(report["totals"][key])] for key, label in TOTAL_LABELS.items()]),
        "",
        "## Findings",
        "",
    ]
    layout = PackPaths(report["pack_path"])
    cards = zip_longest(report["findings"], audited)
    rows = [_cells(row, card, layout) for row, card in cards if row["kind"] != "no_action"]
    headings = ["Source", "URL", "Kind", "Raw type", "Classifier type", "Effective type", "Override", "Severities"]
    lines += _table(headings, rows) if rows else ["None among the cards scanned."]
    if report["not_checked"]:
        lines += ["", "## Not checked", "", *(f"- {note}" for note in report["not_checked"])]
    if report["problems"]:
        rows = [
            [for_markdown(f"{each['path']}:{each['line']}"), each["rule"], for_markdown(each["message"])]
            for each in report["problems"]
        ]
        lines += ["", "## Problems in the pack's files", "", *_table(["Place", "Rule", "Problem"], rows)]
    return "\n".join(lines) + "\n"


def _cells(row: dict[str, Any], audited: Audited | None, layout: PackPaths) -> list[str]:
    source = for_markdown(row["source_id"])
    reasons = [", ".join(each["reasons"]) for each in row["severities"]]
    if audited:
        card = os.path.relpath(audited.card.path, layout.audits).replace(os.sep, "/")
        source = f"[{source}]({quote(card, errors='replace')}) {for_markdown(audited.card.fields.title)}"
        reasons = [severity.explanation for severity in audited.severities]
    severities = " ".join(
        f"**{TOTAL_LABELS[each['severity']]}**: {for_markdown(reason).removesuffix('.')}."
        for each, reason in zip(row["severities"], reasons, strict=True)
    )
    return [
        source,
        _link(row["url"]),
        row["kind"].replace("_", " "),
        row["raw_source_type"],
        row["classifier_source_type"],
        row["effective_source_type"],
        "yes" if row["override_in_effect"] else "no",
        severities or ("none" if row["body_checked"] else "not checked"),
    ]


def _link(url: str) -> str:
    """The label is cut, and the address that it leads to is whole."""
    label = url if len(url) <= _URL_WIDTH else url[: _URL_WIDTH - 1] + "…"
    return markdown_link(url).replace(for_markdown(url), for_markdown(label), 1)


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    return [f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows)]


def write_reports(layout: PackPaths, report: Report, audited: Sequence[Audited] = ()) -> None:
    refuse_links(layout, layout.audits)
    writes = [
        Write.replacing(layout.markdown_report, as_markdown(report, audited)),
        Write.replacing(layout.json_report, as_json(report)),
    ]
    with locked(layout.root):
        write_all(writes)
