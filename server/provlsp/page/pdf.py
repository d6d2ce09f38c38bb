"""The text of a PDF."""

import json
import os
import re
import subprocess
import sys
import threading
import unicodedata
from typing import Any

MAX_PAGES = 5000
MAX_SECONDS = 60
MAX_MEMORY = 2 * 2**30
_WORKER = os.path.join(os.path.dirname(__file__), "pdf_worker.py")
_TURNS = threading.Semaphore(2)
_COMBINING = {"¨": "\u0308", "ˆ": "\u0302", "ˇ": "\u030c", "´": "\u0301"}
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})


class UnreadablePdfError(ValueError):
    """The PDF is damaged, locked or past a limit."""


def read_pdf(body: bytes) -> tuple[str | None, str]:
    """The title and the text. A word that is broken at the end of a line stays broken, with its hyphen."""
    read = _in_worker(body)
    if "fault" in read:
        raise UnreadablePdfError(f"the PDF {read['fault']}")
    text = "\n\n".join(filter(None, read["pages"])).translate(_LIGATURES)
    text = re.sub("[¨ˆˇ][A-Za-zı]|´[AEIOUaeiouı]", _accented, text)
    # PDFium joins such lines and leaves one of these for the hyphen, which may be the word's own (well-known).
    return read["title"].strip() or None, re.sub("[\x02\ufffe](?:\r\n)?|\xad\r\n", "-\n", text)


def _in_worker(body: bytes) -> Any:
    """A small PDF can inflate without end, and only a process can be stopped in the middle of PDFium."""
    command = [sys.executable, "-P", _WORKER, *map(str, (MAX_SECONDS + 1, MAX_MEMORY, MAX_PAGES))]
    try:
        with _TURNS:
            done = subprocess.run(command, input=body, capture_output=True, timeout=MAX_SECONDS, check=True)
    except subprocess.TimeoutExpired:
        return {"fault": f"could not be read within {MAX_SECONDS} s"}
    except subprocess.CalledProcessError:
        return {"fault": f"is damaged, or needs more than {MAX_MEMORY >> 20:,} MiB of memory"}
    return json.loads(done.stdout)


def _accented(pair: re.Match[str]) -> str:
    """TeX's older fonts draw an accent and then its letter."""
    accent, letter = pair[0][0], pair[0][1]
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _COMBINING[accent])
    return composed if len(composed) == 1 else pair[0]
