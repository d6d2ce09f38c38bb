"""Whether the published strings reached the rendered output. Pure."""

import os
import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from provlsp.core.errors import UserError
from provlsp.core.files import shown
from provlsp.core.jsondoc import JsonDocument, error_at
from provlsp.core.text import TextFile
from provlsp.core.wording import quoted
from provlsp.match import pages
from provlsp.match.ladder import NOTHING_TO_COMPARE, contains
from provlsp.match.prepared import SearchText
from provlsp.match.profiles import EXCERPT
from provlsp.match.result import NOTE_CASE, Comparison, diff_line
from provlsp.page.read import Page, read_page

_MEDIA_TYPES = {".pdf": "application/pdf", ".html": "text/html", ".htm": "text/html", ".xhtml": "application/xhtml+xml"}
# Hebrew, Arabic and Devanagari: their shaped glyphs often do not map back to the letters in a PDF's text layer.
_SHAPED = "\u0590-\u06ff\u0750-\u077f\u0870-\u097f\ua8e0-\ua8ff\ufb1d-\ufdff\ufe70-\ufefc"
_SHAPED_STRETCH = re.compile(rf"[{_SHAPED}](?:[\W\d]*+[{_SHAPED}]|[{_SHAPED}])*")
_PAGE_NUMBER = re.compile(r"(?<!\n)\n+ *(?:[0-9]{1,4}|[ivx]{1,6}) *(?:\n\n+\f?|\n?\f)")
_LEVELLED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂₃₄₅₆₇₈₉", "0123456789+-0123456789")
_SHORTEST_ASIDE = 12


class StringResult(NamedTuple):
    key: str
    outcome: Literal["found", "missing", "not checkable this way"]
    detail: str = ""


def read_output(path: str, data: bytes) -> Page:
    """A PDF, an HTML page or a text file."""
    page = read_page(data, _MEDIA_TYPES.get(os.path.splitext(path)[1].lower(), "text/plain"))
    if page.uncheckable and page.uncheckable.cause not in ("empty", "error-page"):
        advice = "Give the PDF, the HTML, or their text as UTF-8."
        raise UserError(f"{shown(path)} cannot be checked: {page.uncheckable.message}. {advice}")
    return page


def expected_strings(embeds: TextFile) -> dict[str, str]:
    document = JsonDocument(embeds)
    value = document.require()
    if not isinstance(value, dict):
        raise error_at(document.locate(), 'Embeds are an object that maps "id" or "id.field" to the published string.')
    for key, text in value.items():
        if not isinstance(text, str):
            raise error_at(document.locate([key]), f"The value of {quoted(key)} must be the published string.")
    return {key: text for key, text in value.items() if key != "$schema"}


def check_strings(expected: Mapping[str, str], output: Page, profile: str | None = None) -> list[StringResult]:
    text = output.text
    # A sentence that runs over the foot of a page has the page's number in it.
    readings = [SearchText(each, profile or EXCERPT) for each in dict.fromkeys([text, _PAGE_NUMBER.sub("\n", text)])]
    return [_check(key, string, readings, is_pdf=output.kind == "pdf") for key, string in expected.items()]


def _check(key: str, string: str, readings: list[SearchText], *, is_pdf: bool) -> StringResult:
    result = _look_for(string, readings)
    if result.passed:
        return StringResult(key, "found", NOTE_CASE if NOTE_CASE in result.notes else "")
    if result.reason == NOTHING_TO_COMPARE:
        return StringResult(key, "not checkable this way", "it has nothing to look for under this profile")
    if result.doubt and pages.is_ocr(readings[0].text, result.span):
        return StringResult(key, "not checkable this way", f"{result.doubt}. Look at the page")
    if is_pdf and (level := string.translate(_LEVELLED)) != string and _look_for(level, readings).passed:
        return StringResult(key, "not checkable this way", "a PDF's text does not tell 10² from 102. Look at the page")
    others = _SHAPED_STRETCH.split(string)
    shaped = _letters(string) - sum(map(_letters, others))
    if not shaped:
        return StringResult(key, "missing", _explain(string, result))
    # An Arabic word excuses only itself, not the English round it. A short aside in an Arabic text may be reordered.
    shortest = _SHORTEST_ASIDE if 2 * shaped > _letters(string) else 1
    for piece in (re.sub(r"^[\W\d]+|(?<=[^\W\d])[\W\d]+$", "", other) for other in others):
        if _letters(piece) >= shortest and not (result := _look_for(piece, readings)).passed:
            return StringResult(key, "missing", _explain(piece, result))
    advice = "Arabic, Hebrew and Devanagari often cannot be read back from rendered output. Look at the page"
    return StringResult(key, "not checkable this way", advice)


def _look_for(string: str, readings: list[SearchText]) -> Comparison:
    for reading in readings:
        result = contains(string, reading)
        if result.omitted:  # what was published is the ellipsis, not the words that it stands for
            result = result._replace(passed=False, reason="the output has other text where it has an ellipsis")
        if result.passed:
            break
    return result


def _explain(string: str, result: Comparison) -> str:
    if not result.is_near:
        return f"{quoted(string)} is not in the output"
    # A glyph that cannot be read back is the very fault that is looked for here.
    reason = None if result.doubt else result.reason
    why = reason or re.sub(r'(" where|" is not in) the source', r"\1 the output", diff_line(result))
    return f"{why or 'it differs'}; the nearest passage is {quoted(result.nearest, 160)}"


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))
