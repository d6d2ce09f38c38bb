"""What a message about a document tells its reader to do."""

from provlsp.core.remedies import CAPTURE_SAVED, _remedy

__all__ = ["CAPTURE_SAVED", "READ_SAVED", "VERIFY_DOCUMENT"]

READ_SAVED = _remedy(
    "give it with --saved URL FILE",
    editor='run "Read a Saved Copy"',
    agent="have the user give it to provlsp verify with --saved URL FILE",
    python="pass it as saved={url: file}",
)
VERIFY_DOCUMENT = _remedy(
    "provlsp verify on the document", editor='"Verify This Document"', agent="the tool verify", python="provlsp.verify"
)
