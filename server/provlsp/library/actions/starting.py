"""Starting a library."""

import os

from provlsp.core.edits import write_changes
from provlsp.core.errors import UserError
from provlsp.core.files import Files, shown
from provlsp.core.findings import NewFile
from provlsp.library.model.drafts import HEADER
from provlsp.library.model.layout import LEDGER_PATH

_LEDGER = f"""# Sources

One row for each claim. An OPENED claim has a receipt in `receipts/`; an UNVERIFIED one is only a lead.

{HEADER}"""


def start_library(folder: str) -> str:
    """Write an empty ledger under the site-work folder, and return its path."""
    folder = os.path.abspath(folder)
    ledger = os.path.join(folder, LEDGER_PATH)
    if os.path.lexists(ledger):
        raise UserError(f"{shown(ledger)} already exists, and was left as it is.")
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise UserError(f"{shown(folder)} is not a folder. Name the site-work folder.")
    if link := Files().link_between(folder, ledger):
        raise UserError(
            f"{shown(link)} is a symbolic link, and a library may not lie behind one. Choose another folder."
        )
    write_changes([NewFile(ledger, _LEDGER)])
    os.makedirs(os.path.join(os.path.dirname(ledger), "receipts"), exist_ok=True)
    return ledger
