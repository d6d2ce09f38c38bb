"""The letters of glyphs for which PDFium finds no Unicode value. What stays unknown is U+FFFD, and is never dropped."""

import io
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from provlsp.page.pdf.model import Glyph

# TeX's two text encodings, OT1 and T1, where they are not ASCII.
_OT1 = {11: "ff", 12: "fi", 13: "fl", 14: "ffi", 15: "ffl", 34: "”", 92: "“", 123: "–", 124: "—"}
_T1 = {16: "“", 17: "”", 21: "–", 22: "—", 27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl", 255: "ß"}
_T1 |= {code: chr(code) for code in range(192, 255) if code not in (215, 223, 247)}


class Unmapped(NamedTuple):
    """A glyph by its place among those of the page, its font's name and its code in that font."""

    at: int
    font: str
    code: int


class Fonts:
    """A PDF's fonts as pdfminer reads them: it knows glyph names such as `f_i`, which PDFium does not."""

    def __init__(self, body: bytes) -> None:
        self._body = body
        self._bitmap_codes: Counter[int] = Counter()

    def spell(self, number: int, unmapped: list[Unmapped], glyphs: list[Glyph]) -> dict[int, str]:
        """The letters of those glyphs of a page that can be told, by place."""
        if not unmapped:
            return {}
        # A bitmap font has no name, and its glyphs' names say nothing.
        bitmaps = [glyph for glyph in unmapped if not glyph.font]
        self._bitmap_codes.update(glyph.code for glyph in bitmaps)
        spelt = _as_tex(bitmaps, glyphs, self._bitmap_codes)
        # pdfminer fails on a damaged file in any way at all, and the glyphs then stay unknown.
        with suppress(Exception):
            named = [glyph for glyph in unmapped if glyph.font]
            fonts = list(self._fonts(self._pages[number].resources)) if named else []
            for (name, code), group in groupby(sorted(named, key=lambda glyph: glyph[1:]), lambda glyph: glyph[1:]):
                # Several subsets of a font may share its name.
                readings = {table[code] for each, table in fonts if each == name.split("+")[-1] and code in table}
                if len(readings) == 1:
                    spelt |= dict.fromkeys((glyph.at for glyph in group), readings.pop())
        return spelt

    @cached_property
    def _pages(self) -> list[Any]:
        from pdfminer.pdfpage import PDFPage

        logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
        with suppress(Exception):
            return list(PDFPage.get_pages(io.BytesIO(self._body)))
        return []

    @cached_property
    def _manager(self) -> Any:
        from pdfminer.pdfinterp import PDFResourceManager

        return PDFResourceManager()

    def _fonts(self, resources: Any, depth: int = 0) -> Iterator[tuple[str, dict[int, str]]]:
        """Each font's name, with the letters that its glyphs' own names spell."""
        from pdfminer.encodingdb import EncodingDB
        from pdfminer.pdftypes import dict_value, stream_value
        from pdfminer.psparser import literal_name

        for reference in dict_value(dict_value(resources).get("Font")).values():
            spec = dict_value(reference)
            table = getattr(self._manager.get_font(getattr(reference, "objid", None), spec), "cid2unicode", {})
            # pdfminer falls back on the base encoding for a name that it cannot read: a symbol would be a letter.
            defaults = EncodingDB.encodings.values()
            own = {code: text for code, text in table.items() if all(each.get(code) != text for each in defaults)}
            yield literal_name(spec.get("BaseFont", "")).split("+")[-1], own
        for form in dict_value(dict_value(resources).get("XObject")).values() if depth < 2 else ():
            yield from self._fonts(stream_value(form).get("Resources"), depth + 1)


def _as_tex(unmapped: list[Unmapped], glyphs: list[Glyph], seen: Counter[int]) -> dict[int, str]:
    """The codes as TeX uses them, if those `seen` so far in the PDF then read like words."""

    def count(codes: Iterable[int]) -> int:
        return sum(seen[code] for code in codes)

    small, vowels = count(range(ord("a"), ord("z") + 1)), count(b"aeiou")
    reads_well = small > max(2 * count(range(ord("A"), ord("Z") + 1)), seen.total() / 5)
    reads_well &= 0.28 * small < vowels < 0.55 * small
    table = _T1 if count(range(27, 32)) > count(range(11, 16)) else _OT1
    spelt = {glyph.at: chr(glyph.code) for glyph in unmapped if 32 <= glyph.code < 127} if reads_well else {}
    for at, _, code in unmapped:
        # In a font for mathematics the same codes are Greek letters and signs, which stand in no word.
        word = [spelt.get(near, glyphs[near].text) for near in range(max(at - 2, 0), min(at + 3, len(glyphs)))]
        if code in table and (at in spelt or sum(map(str.isalpha, word)) >= 2):
            spelt[at] = table[code]
    return spelt
