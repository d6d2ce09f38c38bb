"""What stops a command before it writes."""

import os
from collections.abc import Sequence

from provlsp.cards.audit.contents import Contents
from provlsp.cards.layout import PackPaths
from provlsp.core.errors import UserError
from provlsp.core.files import Files, shown
from provlsp.core.findings import Finding
from provlsp.core.jsondoc import error_at


def refuse_findings(findings: Sequence[Finding], consequence: str) -> None:
    if findings:
        raise UserError(f"{error_at(findings[0].location, findings[0].message)} {consequence}")


def refuse_unlisted(pack: Contents) -> None:
    refuse_findings([pack.folder_fault] if pack.folder_fault else [], "Nothing was done.")


def refuse_unchangeable(pack: Contents) -> None:
    if os.path.lexists(pack.layout.freeze_receipt):
        raise UserError(
            f"The pack is frozen ({shown(pack.layout.freeze_receipt)} exists): it can be audited, not changed."
        )
    refuse_unlisted(pack)
    refuse_findings(pack.ledger.blocking, "Until the override ledger is mended, the pack is not changed.")


def refuse_links(layout: PackPaths, folder: str) -> None:
    if link := Files().link_between(layout.root, folder):
        raise UserError(f"{shown(link)} is a symbolic link, so nothing is written through it. Make it a real folder.")
