"""The rules that only `gate` reports."""

from provlsp.core.findings import Rule

EVIDENCE_WEAKENED = Rule(
    "evidence-weakened",
    "error",
    "Since the base revision, a claim stayed and its check got weaker.",
    "A check that is cut down passes whatever the source says. Removing the claim is honest, and so is correcting a "
    "quotation. This rule's level cannot be changed. A finding that is silenced with a reason is still listed, as a "
    "note.",
    'An assertion cut down to "the", or a sentence that has lost its citation.',
    "Restore the check, or remove the claim. If the change is right, silence the finding with the reason.",
)
DOCUMENT_UNVERIFIED = Rule(
    "document-unverified",
    "warning",
    "A change renames a verified document, or adds citations to a document that was never verified.",
    "`check` and `gate` take only the documents that were verified or that the `documents` setting names.",
    "A new `report.md` that quotes its sources, with no record in `.provlsp/documents/`.",
    "Verify it and commit `.provlsp/`, or name it in `documents`. If it needs no check, `exclude` it.",
)
NOTHING_REACHED = Rule(
    "nothing-reached",
    "error",
    "`gate` could read none of the sources.",
    "A run that confirmed nothing must not pass because its network was down, or every source turned it away.",
    "A runner with no route to the internet.",
    "Mend the cause that the other findings give, and run it again.",
)

RULES = (EVIDENCE_WEAKENED, DOCUMENT_UNVERIFIED, NOTHING_REACHED)
