"""Rules, what they find, and the edits that mend it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from provlsp.core.text import Location

Severity = Literal["error", "warning", "info"]


class Edit(NamedTuple):
    location: Location
    text: str


class NewFile(NamedTuple):
    """Never written over an existing file."""

    path: str
    text: str


class Move(NamedTuple):
    path: str
    new_path: str


Change = Edit | NewFile | Move


class Fix(NamedTuple):
    """`safe` means that only form changes; `check --fix` applies those alone. A change of evidence is never safe."""

    title: str
    changes: Sequence[Change]
    safe: bool = False


class Related(NamedTuple):
    location: Location
    message: str


class Rule(NamedTuple):
    """A rule's one explanation, in Markdown, for `provlsp explain` and the rule reference."""

    name: str
    severity: Severity
    summary: str
    why: str
    example: str
    remedy: str

    def at(
        self,
        location: Location,
        message: str,
        subject: str | None = None,
        fixes: Sequence[Fix] = (),
        related: Sequence[Related] = (),
    ) -> "Finding":
        return Finding(self.name, self.severity, location, message, subject, fixes, related)


class Finding(NamedTuple):
    """`message` is plain text: what is wrong with this value and what to do about it.

    `subject` is the id of the claim, reference or card. A `mirror` repeats a finding in the other file that it
    concerns: editors show it, and nothing counts it.
    """

    rule: str
    severity: Severity
    location: Location
    message: str
    subject: str | None = None
    fixes: Sequence[Fix] = ()
    related: Sequence[Related] = ()
    mirror: bool = False


def replace(title: str, location: Location, text: str, *, safe: bool = False) -> Fix:
    return Fix(title, (Edit(location, text),), safe)
