"""A small library that is in order, and ways to spoil it."""

from provlsp.core.edits import write_changes
from provlsp.engine.fixing import fix_safely
from provlsp.engine.workspace import Workspace
from tests.support.project import write_files

LEDGER = "research/library/sources.md"
RECEIPT = "research/library/receipts/CLAIM-DAM-1.md"
URL = "https://water.example/dam"
HEADER = (
    "| Claim ID | Domain | Statement | URL | Published | Accessed | Status | Dependents |\n"
    "| --- | --- | --- | --- | --- | --- | --- | --- |\n"
)
SENTENCE = (
    "On 7 June 2025 the reservoir held 1,350 megalitres, which is not enough to last the town through a dry summer."
)
EXCERPT = "  On 7 June 2025 the reservoir held 1,350 megalitres, which is not enough\n  to last the town through a dry summer.\n"


def row(claim_id="CLAIM-DAM-1", **cells):
    usual = {"domain": "Water", "statement": "It held 1,350 megalitres.", "url": URL, "published": "7 June 2025"}
    usual |= {"accessed": "2025-07-01", "status": "OPENED", "dependents": "plan"}
    return f"| {claim_id} | {' | '.join((usual | cells).values())} |\n"


def lead(claim_id="CLAIM-DAM-2"):
    return row(
        claim_id, statement="A second dam is planned.", published="unknown", status="UNVERIFIED", dependents="none"
    )


def receipt(excerpt=EXCERPT, **fields):
    usual = {
        "url": URL,
        "fetched_at": "2025-07-01T08:00:00Z",
        "tool": "wget",
        "result": "200",
        "published": "7 June 2025",
    }
    return "".join(f"{name}: {value}\n" for name, value in (usual | fields).items()) + f"excerpt: |\n{excerpt}"


IN_ORDER = {LEDGER: "# Sources\n\n" + HEADER + row(), RECEIPT: receipt()}


def library(ledger=None, receipt=None, **files):
    """The files, with (old, new) replaced in the ledger or the receipt, or with new text for either."""
    changed = dict(IN_ORDER)
    for name, change in ((LEDGER, ledger), (RECEIPT, receipt)):
        if isinstance(change, tuple):
            assert change[0] in changed[name]
            changed[name] = changed[name].replace(*change)
        elif change is not None:
            changed[name] = change
    return changed | files


def check(root, files=None):
    write_files(root, files or {})
    return Workspace.of_paths([str(root)]).check()


def found(root, files=None):
    """Each finding's rule and the text that it underlines."""
    return [(finding.rule, finding.location.text) for finding in check(root, files).findings]


def apply_fix(root, title):
    fixes = [fix for finding in check(root).findings for fix in finding.fixes]
    write_changes(next(fix for fix in fixes if fix.title.startswith(title)).changes)


def safely_fixed(root):
    workspace = Workspace.of_paths([str(root)])
    return fix_safely(workspace, workspace.check())
