"""Check a build's log and output for lost text.

A missing glyph passes every other check: the text is in the source and not on the page.
Exits 1 on a missing glyph, a build error or a missing string, and 2 if there is nothing to check.
"""

import argparse
import os
from collections import Counter
from dataclasses import asdict
from typing import Any, NamedTuple

from provlsp.cli.arguments import add_format_flag, print_data, wants_json
from provlsp.core.errors import UserError
from provlsp.core.escape import for_terminal
from provlsp.core.files import Files, Unreadable, read_bytes, shown
from provlsp.core.wording import counted
from provlsp.match.profiles import PROFILES
from provlsp.refs.actions.render_log import decode_log, scan_log, shows_a_build

_MOST_OF_A_KIND = 50


class _Report(NamedTuple):
    lines: list[str]
    failed: bool
    data: dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--log", metavar="FILE", action="append", default=[], help="a log of TeX, matplotlib or Pango; may be repeated"
    )
    parser.add_argument("--text", metavar="FILE", help="the output: a PDF, an HTML page, or its text")
    parser.add_argument("--expect", metavar="FILE", help="embeds.json, whose strings the output must hold")
    parser.add_argument(
        "--profile",
        metavar="P",
        choices=PROFILES,
        help="how to compare (default: unicode, with any wrapping, hyphenation and style of dash or quotation mark)",
    )
    add_format_flag(parser)


def run(args: argparse.Namespace) -> int:
    if (args.text is None) != (args.expect is None):
        raise UserError("--text and --expect go together. Give both.")
    if not args.log and args.text is None:
        raise UserError("nothing to check. Give --log FILE, or --text FILE with --expect FILE.")
    reports = [_check_log(os.path.abspath(path)) for path in args.log]
    if args.text is not None:
        reports.append(_check_text(os.path.abspath(args.text), os.path.abspath(args.expect), args.profile))
    failed = any(report.failed for report in reports)
    if wants_json(args):
        print_data(ok=not failed, files=[report.data for report in reports])
    else:
        print("\n".join(for_terminal(line) for report in reports for line in report.lines))
    return int(failed)


def _read(path: str) -> bytes:
    data = read_bytes(path)
    if isinstance(data, Unreadable):
        raise data.error()
    return data


def _check_log(path: str) -> _Report:
    text, name = decode_log(_read(path)), shown(path)
    if not text.strip():
        raise UserError(f"{name} is empty, so there is nothing to check. Send the build's stdout and stderr to it.")
    if text.startswith("%PDF-"):
        raise UserError(f"{name} is a PDF, not a log. Give it as --text, with --expect.")
    lines, seen = [], Counter[str]()
    findings = sorted(scan_log(text), key=lambda found: found.kind == "note")
    for found in findings:
        seen[found.kind] += 1
        if seen[found.kind] <= _MOST_OF_A_KIND:
            times = f" ({found.count:,} times)" if found.count > 1 else ""
            lines.append(f"{name}:{found.line}: {found.kind}: {found.message}{times}")
    if not seen and not shows_a_build(text):
        why = "nothing in it shows a build by TeX, matplotlib or Pango. Is it the log?"
        return _Report([f"{name}: not checked: {why}"], False, {"path": name, "findings": [], "not_checked": why})
    totals = ", ".join(counted(seen[kind], kind) for kind in ("missing glyph", "build error", "note"))
    cut = f" The first {_MOST_OF_A_KIND} of each kind are shown." if seen.total() > len(lines) else ""
    data = {"path": name, "findings": list(map(asdict, findings))}
    return _Report([*lines, f"{name}: {totals}.{cut}"], seen.total() > seen["note"], data)


def _check_text(path: str, embeds: str, profile: str | None) -> _Report:
    from provlsp.refs.actions.render_text import check_strings, expected_strings, read_output

    expected = expected_strings(Files().require(embeds))
    if not any(string.strip() for string in expected.values()):
        raise UserError(f"{shown(embeds)} holds no string, so there is nothing to check. Add the published strings.")
    results = check_strings(expected, read_output(path, _read(path)), profile)
    lines = [f"{key}: {outcome}: {detail}." for key, outcome, detail in results if detail]
    seen = Counter(result.outcome for result in results)
    others = "".join(f", {count:,} {outcome}" for outcome, count in sorted(seen.items()) if outcome != "found")
    summary = f"{shown(path)}: {seen['found']:,} of {counted(len(results), 'string')} found{others}."
    data = {"path": shown(path), "strings": [result._asdict() for result in results]}
    return _Report([*lines, summary], seen["missing"] > 0, data)
