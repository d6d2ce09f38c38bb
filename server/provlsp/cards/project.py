"""A pack, and a proposal outside one, as the engine sees them. The parsers are imported only once one is used."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from provlsp.cards.layout import APPLY, AUDIT, REBUILD, PackPaths
from provlsp.cards.model.discovery import proposed_sources
from provlsp.core.context import Context
from provlsp.core.files import Files, is_within
from provlsp.core.project import Checked, Project

if TYPE_CHECKING:
    from provlsp.core.editor import Editor
    from provlsp.core.evidence import Evidence
    from provlsp.core.findings import Finding


class Pack(Project):
    kind = "pack"
    commands = (AUDIT, APPLY, REBUILD)

    def __init__(self, root: str) -> None:
        super().__init__(root, root)
        self.layout = PackPaths(root)

    def owns(self, path: str) -> bool:
        layout = self.layout
        if path in (self.root, layout.config, layout.markdown_report) or is_within(path, layout.evidence):
            return True
        return is_within(path, self.root) and path.lower().endswith(".json")

    def check(self, context: Context, checked: Checked) -> None:
        from provlsp.cards.rules.checking import check_pack

        check_pack(self.layout, context, checked)

    def editor(self, context: Context) -> Editor:
        from provlsp.cards.editor.features import PackEditor

        return PackEditor([self.layout], context)

    def evidence(self, context: Context, findings: Sequence[Finding], *, detailed: bool) -> Iterable[Evidence]:
        from provlsp.cards.editor.evidence import card_evidence

        return card_evidence(self.layout, context, findings, detailed=detailed)


class Proposal(Project):
    """`packs` are those with the most of its sources. It can be applied only if there is exactly one.

    `in_sight` are all the packs, whose ids are completed until the proposal has one that tells them apart.
    """

    kind = "proposal"
    commands = (APPLY,)

    def __init__(self, path: str, packs: Sequence[Pack], in_sight: Sequence[Pack]) -> None:
        super().__init__(os.path.dirname(path), path)
        self.packs = packs
        self.in_sight = in_sight

    def owns(self, path: str) -> bool:
        return path == self.anchor

    def check(self, context: Context, checked: Checked) -> None:
        from provlsp.cards.rules.checking import check_proposal

        check_proposal(self.anchor, self.packs[0].layout if self.packs else None, context, checked)

    def editor(self, context: Context) -> Editor:
        from provlsp.cards.editor.features import PackEditor

        return PackEditor([pack.layout for pack in self.packs or self.in_sight], context, self.anchor)

    def evidence(self, context: Context, findings: Sequence[Finding], *, detailed: bool) -> Iterable[Evidence]:
        return ()


def recognise_proposal(files: Files, path: str, packs: Sequence[Pack]) -> Project | None:
    """The project for a JSON file outside every pack, if it is a proposal."""
    sources = proposed_sources(files, path)
    if not sources:
        return None
    held = [
        sum(bool(files.kind(os.path.join(pack.layout.cards, f"{each}.json"))) for each in sources) for pack in packs
    ]
    best = max(held, default=0)
    # With one pack at hand, a proposal whose only id is mistyped is still meant for it.
    likely = [pack for pack, count in zip(packs, held, strict=True) if count == best and (best or len(packs) == 1)]
    return Proposal(path, likely, packs)
