"""Auditing a pack's cards, and writing the two reports."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from provlsp.cards.actions.guards import refuse_unlisted
from provlsp.cards.actions.reports import Report, build_report, write_reports
from provlsp.cards.audit.auditing import Audited, summary
from provlsp.cards.audit.contents import Contents
from provlsp.core.files import is_within
from provlsp.core.wording import counted
from provlsp.operations.base import Host, Operation
from provlsp.operations.packs import audit_with_progress, open_pack, refuse_unsaved


@dataclass(frozen=True)
class Params:
    pack: str = "."


@dataclass(frozen=True)
class Audit:
    """`unsaved` counts the files whose edits were left out. An audit reports, and never fails."""

    pack: Contents
    cards: Sequence[Audited]
    report: Report
    unsaved: int
    ok = True

    @property
    def headline(self) -> str:
        return f"Audited {summary(self.pack, self.cards)}."

    def summary(self) -> str:
        sentences = [self.headline, *self.report["not_checked"]]
        if problems := self.report["problems"]:
            sentences.append(f"The pack's files have {counted(len(problems), 'other problem')}.")
        if self.unsaved:
            sentences.append(f"Unsaved edits in {counted(self.unsaved, 'file')} were left out.")
        return " ".join(sentences)

    def to_json(self) -> dict[str, Any]:
        return self.report


async def run(params: Params, host: Host) -> Audit:
    pack, files = open_pack(params.pack, host)
    layout = pack.layout
    refuse_unlisted(pack)
    cards = await audit_with_progress(pack, host)
    report = build_report(pack, cards)
    refuse_unsaved(layout, host, [layout.markdown_report, layout.json_report])
    write_reports(layout, report, cards)
    read = [path for path in files.buffers if path == layout.config or is_within(path, layout.evidence)]
    return Audit(pack, cards, report, sum(map(files.is_unsaved, read)))


OPERATION = Operation("audit", "Auditing source cards", Params, frozenset({"writes"}), run)
