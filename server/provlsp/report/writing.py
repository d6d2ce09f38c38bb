"""Writing the report: one page that asks for nothing outside itself."""

from __future__ import annotations

import base64
import hashlib
import os
from collections import Counter
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from provlsp import __version__
from provlsp.core.clock import utc_now
from provlsp.core.errors import UserError
from provlsp.core.escape import is_web_url
from provlsp.core.files import read_start, shown
from provlsp.core.wording import counted
from provlsp.core.writing import Write, write_all
from provlsp.engine.results import Results
from provlsp.engine.rulebook import all_rules
from provlsp.engine.workspace import Workspace
from provlsp.report.contents import VERDICTS, Contents
from provlsp.report.places import Places
from provlsp.report.typesetting import compact, direction, isolated, visible

_MARK = b'<meta name="generator" content="provlsp '


def write_report(workspace: Workspace, results: Results, out: str) -> str:
    """Write the page to `out`, and return what it says in a sentence."""
    out = os.path.abspath(out)
    _refuse_to_overwrite_evidence(workspace, out)
    contents = Contents(workspace, results)
    # No lock: the page is replaced whole, and nothing is read from the old one.
    write_all([Write.replacing(out, _render(contents, Places(workspace)))])
    return f"{contents.headline} ({contents.scope})."


def _refuse_to_overwrite_evidence(workspace: Workspace, out: str) -> None:
    if os.path.isdir(out):
        raise UserError(f"{shown(out)} is a folder. Name a file in it, such as report.html.")
    # Any other page may be a source that somebody saved.
    is_replaceable = os.path.isfile(out) and (_MARK in read_start(out, 4096) or os.path.getsize(out) == 0)
    if os.path.lexists(out) and (workspace.owners(out) or not is_replaceable):
        raise UserError(f"{shown(out)} exists and is not a report, so it is not replaced. Name another .html file.")


def _render(contents: Contents, places: Places) -> str:
    environment = Environment(
        loader=FunctionLoader(_asset),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        compact=compact, counted=counted, direction=direction, isolated=isolated, number="{:,}".format
    )
    environment.tests["web_url"] = is_web_url
    environment.globals.update(places=places, rules=all_rules())
    style, script = (_asset(f"report.{kind}") + _asset(f"sheet.{kind}") for kind in ("css", "js"))
    numbered = list(enumerate(contents.items, 1))
    return environment.get_template("page.html").render(
        contents=contents,
        groups={verdict: [each for each in numbered if each[1].evidence.verdict == verdict] for verdict in VERDICTS},
        marked={number: sheet.rests_on.get(number, ()) for sheet in contents.sheets for number in sheet.marked},
        silenced_by_rule=Counter(each.finding.rule for each in contents.silenced).most_common(),
        style=Markup(style),
        style_hash=_hash(style),
        script=Markup(script),
        script_hash=_hash(script),
        version=__version__,
        written=utc_now(),
    )


def _asset(name: str) -> str:
    return (files("provlsp.report") / "assets" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
