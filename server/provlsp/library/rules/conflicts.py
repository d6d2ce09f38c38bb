"""What a merge leaves behind."""

import re
from collections.abc import Iterator

from provlsp.core.findings import Finding
from provlsp.core.text import TextFile
from provlsp.library import catalog


def merge_conflicts(source: TextFile) -> Iterator[Finding]:
    for marker in re.finditer(r"(?<![^\r\n])<{7} [^\r\n]*", source.text) if "<<<<<<< " in source.text else ():
        message = "A merge conflict is not resolved. Choose a side, and remove the markers."
        yield catalog.MERGE_CONFLICT.at(source.at(*marker.span()), message)
