"""Telling UTF-8 that was read as Windows-1252 or Latin-1."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple

_BYTES = {bytes([code]).decode("cp1252", "ignore") or chr(code): code for code in range(0x80, 0x100)}
_BYTES |= {chr(code): code for code in range(0x80, 0xA0)}
_TAIL = "[" + "".join(char for char, code in _BYTES.items() if code < 0xC0) + "]"
_RUN = re.compile(f"(?:[Â-ß]{_TAIL}|[à-ï]{_TAIL}{{2}}|[ð-ô]{_TAIL}{{3}})+")
# One such sequence can be honest, as in Fuß“ or été…”; these openings are not.
_TELLING = ("â€", "â\x80", "â„", "â‚", "âˆ", "â‰", "â†", "ï»", "ï¬", "áº", "á»", "á¸", "á¹", "Ê¿", "Ê¾", "ðŸ")


class Damage(NamedTuple):
    """`repaired` is the whole text with the damage undone, where that can be done."""

    sample: str
    repaired: str | None


def find_damage(text: str) -> Damage | None:
    if text.isascii():
        return None
    if "\ufffd" in text:
        return Damage("\ufffd", None)
    sample = next((run[0] for run in _RUN.finditer(text) if _is_damage(run)), None)
    return Damage(sample, _RUN.sub(lambda run: _undone(run[0]), text)) if sample else None


def _undone(run: str) -> str:
    with suppress(UnicodeDecodeError):
        return bytes(_BYTES[char] for char in run).decode()
    return run


def _is_damage(run: re.Match[str]) -> bool:
    undone = _undone(run[0])
    if undone == run[0]:
        return False
    if len(undone) > 1 or run[0].startswith(_TELLING):
        return True
    follows_capital = run.string[max(run.start() - 1, 0) : run.start()].isupper()
    ends_word = run[0][1] in "’”“»«…–—\xa0®™" and not run.string[run.end() : run.end() + 1].isalpha()
    return run[0][0] in "ÂÃÄÅÎÏ" and not (follows_capital and ends_word)
