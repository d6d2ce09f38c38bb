"""The one thing that a document gets before it is verified: the offer to verify it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from provlsp.core.editor import Action, Editor
from provlsp.core.project import Project
from provlsp.core.text import TextFile
from provlsp.documents.layout import PROSE

VERIFY, READ_SAVED = "provlsp.verifyDocument", "provlsp.readSavedCopy"

# The file is not parsed, so that other Markdown costs next to nothing. Images, badges and code cite nothing.
_CITES = re.compile(
    r"(?<!!)\[(?:[^\[\]\n\\]|\\.){1,300}\]\(<?https?://"
    r"|\n(?:> ?)?(?:\[\^?[\w-]{1,40}\]|\d{1,4}[.)] |[-*+] )[^\n`!]{0,500}https?://"
    r"|\[(?:[^\[\]\n@]{0,40} )?-?@\w|\{cite[:\w]{0,9}\}`|\\[a-z]{0,9}cite|\\(?:url|href)\{http"
    r"|doi\.org/10\.|doi: ?10\.|\n#{1,6} \**(?:References|Bibliography|Works cited)\b|\ue200cite|【\d+†"
)
# Other formats keep their own Markdown in these.
_NOT_DOCUMENTS = ("receipts", "verification", "raw", "source-cards")


def may_be_verified(path: str) -> bool:
    return path.lower().endswith(PROSE) and os.path.basename(os.path.dirname(path)) not in _NOT_DOCUMENTS


def awaits_verifying(path: str, owners: Iterable[Project]) -> bool:
    return may_be_verified(path) and not any(each.anchor == path or each.kind == "document" for each in owners)


def verify_action(file: TextFile) -> Action:
    return Action("Verify This Document", VERIFY, {}, file.at())


class Invitation(Editor):
    def lenses(self, source: TextFile) -> Iterable[Action]:
        return [verify_action(source)] if source.derive(seems_to_cite) else []

    def actions(self, source: TextFile, offset: int) -> Iterable[Action]:
        """For editors with no code lens."""
        return self.lenses(source) if offset <= source.line(0).end else []


def seems_to_cite(file: TextFile) -> bool:
    return _CITES.search(file.text) is not None
