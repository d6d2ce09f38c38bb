"""One claim, reference or card, as the Evidence view and the report show it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from provlsp.core.findings import Related
from provlsp.core.text import Location

Verdict = Literal["failed", "warning", "unchecked", "passed"]


class Passage(NamedTuple):
    """Quoted text with what surrounds it in the stored source. `caption` says where it comes from."""

    caption: str
    text: str
    before: str = ""
    after: str = ""

    def around(self, length: int) -> tuple[str, str]:
        """Up to `length` characters of its own line on either side, cut between words."""
        before, after = self.before.rpartition("\n")[2], self.after.partition("\n")[0]
        return (
            before if len(before) <= length else "…" + before[-length:].split(" ", 1)[-1],
            after if len(after) <= length else after[:length].rsplit(" ", 1)[0] + "…",
        )


class Compared(Passage):
    """The passage nearest to a quotation that is not in the source, with their `differences` as `Evidence` has them."""

    differences: Sequence[tuple[str, str]]

    @classmethod
    def of(cls, passage: Passage, differences: Sequence[tuple[str, str]]) -> Compared:
        compared = cls(*passage)
        compared.differences = differences
        return compared


class Quoted(Related):
    """A source's passage, which a terminal shows under the finding in place of its file and line."""

    passage: Passage


class Evidence(NamedTuple):
    """`state` is the format's own short word, such as UNVERIFIED or MISMATCH. All text is plain.

    `verdict` is "passed" only for what was checked and holds. `differences` has pieces marked "equal", "delete"
    (only in the quotation) or "insert" (only in the source).
    """

    kind: Literal["claim", "reference", "card", "citation", "source"]
    id: str
    title: str
    state: str
    verdict: Verdict
    location: Location
    url: str = ""
    facts: Sequence[tuple[str, str]] = ()
    passages: Sequence[Passage] = ()
    differences: Sequence[tuple[str, str]] = ()


class Estimate(NamedTuple):
    """Whether the source backs the statement. It is never a pass, and `summary` says so in a sentence.

    `score` runs from 0 to 1, and is None if unchecked. Each passage has a caption, and its text in pieces, which are
    true where they are the statement's words. `missing` are those that the source lacks.
    """

    verdict: Literal["likely", "unsure", "unlikely", "unchecked"]
    score: float | None
    summary: str
    missing: Sequence[str]
    passages: Sequence[tuple[str, Sequence[tuple[str, bool]]]]
    #: What else speaks against the statement, as a clause.
    reason: str = ""


class Estimated(Evidence):
    """Detailed evidence for a statement that was weighed. `_replace` drops the estimate."""

    estimate: Estimate
