"""Libraries spoilt at random: the parsers, rules, fixes and editor features must all hold up."""

import os
import re
import time

from hypothesis import example, given
from hypothesis import strategies as st

from provlsp.core.context import Context
from provlsp.core.edits import edited
from provlsp.core.files import Files
from provlsp.core.findings import Edit
from provlsp.core.memo import memo_for
from provlsp.core.settings import Settings
from provlsp.core.text import TextFile
from provlsp.engine.fixing import fix_safely
from provlsp.engine.survey import Survey
from provlsp.engine.workspace import Workspace
from provlsp.library.model.ledger import Ledger
from provlsp.library.model.receipt import Receipt
from tests.support.library import IN_ORDER, LEDGER, RECEIPT, lead
from tests.support.spoiling import spoilt

ROOT = os.path.abspath("/nowhere/site")
LEDGERS = spoilt(IN_ORDER[LEDGER] + lead())
RECEIPTS = spoilt(IN_ORDER[RECEIPT])


def workspace(ledger, receipt):
    texts = {LEDGER: ledger, RECEIPT: receipt, "plan.md": ledger}
    buffers = {(path := os.path.join(ROOT, name)): TextFile(path, text) for name, text in texts.items()}
    return Workspace(Files(buffers=buffers), Survey(), list(buffers), lambda _: Survey())


def is_inside(location):
    return 0 <= location.start <= location.end <= len(location.source.text)


@given(LEDGERS, RECEIPTS)
def test_every_range_is_inside_its_document(ledger, receipt):
    results = workspace(ledger, receipt).check()
    assert results.tracebacks == []
    for finding in (finding for findings in results.by_path.values() for finding in findings):
        edits = [change for fix in finding.fixes for change in fix.changes if isinstance(change, Edit)]
        assert all(is_inside(each.location) for each in (finding, *finding.related, *edits))


@given(LEDGERS, LEDGERS)
def test_findings_do_not_depend_on_the_version_before(before, ledger):
    def findings(text):
        found = workspace(text, IN_ORDER[RECEIPT]).check().findings
        return [(each.rule, each.location[1:], each.message) for each in found]

    memo_for.cache_clear()
    fresh = findings(ledger)
    assert findings(ledger) == fresh
    findings(before)
    assert findings(ledger) == fresh


def evidence_in(receipt):
    values = Receipt(TextFile("", receipt)).values
    return {name: value for name, value in values.items() if name != "fetched_at"}, re.sub(
        r"\D", "", values.get("fetched_at", "")
    )[:14]


@given(LEDGERS, RECEIPTS)
@example(IN_ORDER[LEDGER], IN_ORDER[RECEIPT].replace("|\n", "|\n\f"))
def test_safe_fixes_settle_and_change_no_evidence(ledger, receipt):
    before = workspace(ledger, receipt)
    fixed = fix_safely(before, before.check())
    assert not any(fix.safe for finding in fixed.results.findings for fix in finding.fixes)
    texts = {os.path.relpath(source.path, ROOT): text for source, text in fixed.texts.items()}
    assert evidence_in(texts.get(RECEIPT, receipt)) == evidence_in(receipt)

    def claims(text):
        return {
            (c.id, c.statement, c.url, c.published and c.published.lower(), c.is_opened)
            for c in Ledger(TextFile("", text)).claims
        }

    assert claims(ledger) <= claims(texts.get(LEDGER, ledger))


@given(LEDGERS)
@example(IN_ORDER[LEDGER].replace("| ---", "|\f ---", 1))
def test_formatting_changes_no_cell_and_settles(ledger):
    def formatted(text):
        each = workspace(text, "")
        source = each.files.read(os.path.join(ROOT, LEDGER))
        return edited(source, each.owners(source.path)[0].editor(each.context(ROOT)).formatting(source))

    once = formatted(ledger)
    assert [claim[4:] for claim in Ledger(TextFile("", once)).claims] == [
        claim[4:] for claim in Ledger(TextFile("", ledger)).claims
    ]
    assert formatted(once) == once


@given(LEDGERS, RECEIPTS, st.integers(0, 400))
def test_editor_answers_stay_inside_their_documents(ledger, receipt, offset):
    each = workspace(ledger, receipt)
    (project,) = each.projects
    context = Context(each.files, Settings(), time.time(), lambda _: {})
    editor = project.editor(context)
    for source in each.files.buffers.values():
        at = min(offset, len(source.text))
        answers = [
            editor.hover(source, at),
            *editor.completions(source, at),
            *editor.symbols(source),
            *editor.links(source),
        ]
        answers += [
            *editor.hints(source),
            *editor.lenses(source),
            *editor.actions(source, at),
            *project.evidence(context, [], detailed=True),
        ]
        places = [answer.location for answer in answers if answer] + [editor.definition(source, at)]
        assert all(
            is_inside(place) for place in [*places, *editor.references(source, at, with_declaration=True)] if place
        )
