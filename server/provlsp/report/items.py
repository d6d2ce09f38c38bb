"""One claim, reference, card, citation or source on the page, with its findings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from provlsp.core.escape import is_web_url
from provlsp.core.evidence import Compared, Estimate, Estimated, Evidence, Passage
from provlsp.core.findings import Finding
from provlsp.report.fragments import passage_link


class Silenced(NamedTuple):
    """`reason` is empty when the whole rule is turned off."""

    finding: Finding
    reason: str


class Item(NamedTuple):
    evidence: Evidence
    findings: list[Finding]
    silenced: list[Silenced]

    @property
    def estimate(self) -> Estimate | None:
        return self.evidence.estimate if isinstance(self.evidence, Estimated) else None

    @property
    def look(self) -> str:
        """Its verdict, or "estimated" where all that is known is that the source likely backs it."""
        is_likely = self.estimate and self.estimate.verdict == "likely" and not self.evidence.passages
        return "estimated" if is_likely and self.evidence.verdict == "unchecked" else self.evidence.verdict

    @property
    def facts(self) -> list[tuple[str, str]]:
        """Less the estimate, which is drawn."""
        estimate = self.estimate
        return [fact for fact in self.evidence.facts if not (estimate and fact[1].startswith(estimate.summary))]

    @property
    def compared(self) -> list[tuple[Passage, Sequence[tuple[str, str]]]]:
        """Each passage with what differs in it. The item's own `differences` are its first passage's."""
        return [
            (passage, passage.differences if isinstance(passage, Compared) else () if at else self._unplaced)
            for at, passage in enumerate(self.evidence.passages)
        ]

    @property
    def _unplaced(self) -> Sequence[tuple[str, str]]:
        return () if any(isinstance(each, Compared) for each in self.evidence.passages) else self.evidence.differences

    @property
    def passage_link(self) -> str:
        """For the first passage. A reference's passage without context may be a title, or from a second source."""
        url, passages = self.evidence.url, self.evidence.passages
        if not passages and self.estimate and self.estimate.passages and is_web_url(url):
            return passage_link(url, Passage("", "".join(text for text, _ in self.estimate.passages[0][1])))
        if not (passages and is_web_url(url)):
            return ""
        is_on_page = self.evidence.kind == "claim" or passages[0].before or passages[0].after
        return passage_link(url, passages[0]) if is_on_page else ""
