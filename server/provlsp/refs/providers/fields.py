"""From a source's answer to the text of each field."""

from __future__ import annotations

import json
import re
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from provlsp.core.wording import quoted
from provlsp.match import marks
from provlsp.match.characters import SHIFTED_DIGITS
from provlsp.page.markup import as_value, marked_text
from provlsp.page.nesting import TooDeepError
from provlsp.refs.models import FieldSpec
from provlsp.refs.providers import jsregex
from provlsp.refs.providers.jsonpath import value_at
from provlsp.refs.providers.templates import as_text

if TYPE_CHECKING:
    from provlsp.page.read import Page

LIST_JOINT = "; "
_TYPED_EXPONENT = re.compile(rf"\d[⁺⁻]?[{SHIFTED_DIGITS}](?![{SHIFTED_DIGITS}⁺⁻₊₋⁽⁾.,]*{marks.SHIFTED})")

_COMMENT = re.compile(r"(?is)<(?P<raw>script|style|textarea|title)[\s>].*?(?:</(?P=raw)|\Z)|<!(?=--).*?(?:--!?>|\Z)")
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)


class ExtractionError(Exception):
    """The answer is not of the kind that the provider describes. The message is a clause."""


class Value(NamedTuple):
    """`raised_by_markup` says that every exponent in the text came from a `<sup>`.

    `passed_over` counts the further elements with text that a selector picked, which are not in the value.
    """

    text: str
    raised_by_markup: bool = False
    passed_over: int = 0


class MarkedValue(Value):
    """One whose text leaves out asides or struck words. `marked` has them."""

    marked = ""


class Answer:
    """One response, read at most once however many references it serves."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._picks: dict[str, Value | ExtractionError] = {}
        self._lock = threading.Lock()

    @cached_property
    def data(self) -> Any:
        return parse_answer(self.page.source)

    @cached_property
    def visible(self) -> Value:
        if self.page.uncheckable:
            raise ExtractionError(self.page.uncheckable.message)
        # A PDF's line ends and marks say what an assertion may leave out, and on which page it stands.
        return Value(self.page.text) if self.page.kind == "pdf" else _value([self.page.text])

    @cached_property
    def _comments(self) -> list[tuple[int, int]]:
        return [found.span() for found in _COMMENT.finditer(self.page.source) if not found["raw"]]

    def field(self, mode: str, spec: FieldSpec) -> Value:
        if self.page.uncheckable and not self.page.source:
            raise ExtractionError(self.page.uncheckable.message)
        if mode == "json":
            chosen = _chosen(self.data, spec)
            chosen = list(chosen) if spec.names and isinstance(chosen, dict) else chosen
            return _value([marked_text(text) for text in json_texts(chosen, spec.name)])
        if not spec.selector and not spec.regex:
            return self.visible
        with self._lock:
            if (key := spec.model_dump_json()) not in self._picks:
                try:
                    self._picks[key] = self._pick(spec)
                except ExtractionError as error:  # a pattern that timed out must not cost each reference that time
                    self._picks[key] = error
        if isinstance(pick := self._picks[key], ExtractionError):
            raise pick
        return pick

    def _pick(self, spec: FieldSpec) -> Value:
        texts = self._matches(spec)
        if spec.longest and texts:
            texts = [max(texts, key=lambda text: len(as_value(text)))]
        if spec.every:
            return _value(texts)
        return _value(texts[:1], passed_over=sum(map(bool, texts[1:])) if spec.selector else 0)

    def _matches(self, spec: FieldSpec) -> list[str]:
        if spec.selector:
            from provlsp.page.selecting import SlowSelectorError, selected

            source = self.page.source
            # An HTML parser takes the start of a CDATA section for a comment, and with it the first words.
            is_xml = self.page.kind == "text" or source.lstrip().startswith("<?xml")
            try:
                texts = selected(_CDATA.sub(r"\1", source) if is_xml else source, spec.selector, xhtml=is_xml)
            except (TooDeepError, SlowSelectorError) as error:
                raise ExtractionError(str(error)) from error
            return [part for text in texts for part in _captures(spec, as_value(text))] if spec.regex else texts
        if self.page.kind == "pdf":
            from provlsp.page.pdf import plain

            return _captures(spec, plain(self.page.text))
        # What is commented out is not on the page, unless the pattern asks for a comment.
        is_shy = self.page.kind == "html" and "<!--" not in (spec.regex or "")
        return [marked_text(part) for part in _captures(spec, self.page.source, self._comments if is_shy else ())]


class _Decimal(float):
    """A number that remembers how it was sent: release 3.10 is not 3.1."""

    def __init__(self, sent: str) -> None:
        self.sent = as_text(float(sent)) if "e" in sent.lower() else sent


def parse_answer(text: str) -> Any:
    try:
        return json.loads(text, parse_float=_Decimal, parse_constant=lambda _: None)  # NaN is no text
    except (ValueError, RecursionError) as error:
        raise ExtractionError(f"the answer is not JSON (it starts {quoted(text, 40)})") from error


def json_texts(value: Any, name: str) -> list[str]:
    """A value as texts: none for null, several for a list."""
    items = [_person(item) for item in (value if isinstance(value, list) else [value]) if item is not None]
    if any(isinstance(item, dict | list) for item in items):
        what = "an object" if isinstance(value, dict) else "a list of objects or lists"
        raise ExtractionError(f"{quoted(name)} is {what}, not text: point the path at a text inside it")
    # JSON can spell half a surrogate pair, which is no character and cannot be stored.
    return [
        re.sub("[\ud800-\udfff]", "\ufffd", item.sent if isinstance(item, _Decimal) else as_text(item))
        for item in items
    ]


def _person(item: Any) -> Any:
    """An author as Crossref and CSL-JSON give one becomes a name. Anything else stays as it is."""
    if not isinstance(item, dict) or item.keys().isdisjoint(("family", "literal", "sequence")):
        return item
    parts = (item.get(key) for key in ("given", "family", "suffix", "name", "literal"))
    return " ".join(part for part in parts if isinstance(part, str))


def sought(spec: FieldSpec) -> str:
    """What a field's definition looks for in an answer; empty if it takes all of it."""
    where = ", ".join(f"{path} = {wanted}" for path, wanted in (spec.where or {}).items())
    parts = {"path": spec.array or spec.path, "where": where, "selector": spec.selector, "regex": spec.regex}
    return ", ".join(f"{key} {quoted(given)}" for key, given in parts.items() if given)


def _chosen(data: Any, spec: FieldSpec) -> Any:
    found = value_at(data, spec.array or spec.path or "")
    if spec.array is None and not spec.where and not spec.value:
        return found
    for element in found if isinstance(found, list) else [found]:
        if all(_holds(value_at(element, path), wanted) for path, wanted in (spec.where or {}).items()):
            return value_at(element, spec.value or "")
    return None


def _holds(value: Any, wanted: object) -> bool:
    return isinstance(value, str | int | float) and wanted in (as_text(value), getattr(value, "sent", None))


def _captures(spec: FieldSpec, text: str, skip: Sequence[tuple[int, int]] = ()) -> list[str]:
    every = spec.every or spec.longest
    try:
        return jsregex.captures(spec.regex or "", spec.flags, spec.group, text, every=every, skip=skip)
    except jsregex.PatternError as error:
        raise ExtractionError(f"the pattern for {quoted(spec.name)} {error}") from error


def _value(marked: Sequence[str], passed_over: int = 0) -> Value:
    text = LIST_JOINT.join(filter(None, map(as_value, marked)))
    whole = " ".join(marked)
    raised = marks.SHIFTED in whole and not _TYPED_EXPONENT.search(whole)
    if not any(mark in whole for mark in marks.OPENERS):
        return Value(text, raised, passed_over)
    value = MarkedValue(text, raised, passed_over)
    value.marked = LIST_JOINT.join(filter(None, marked))
    return value


@lru_cache(maxsize=256)
def selector_error(selector: str) -> str | None:
    from provlsp.page.html import Document, SelectorError

    try:
        Document("").select(selector)
    except SelectorError:
        return f"{quoted(selector)} is not a CSS selector. Write one like article .body."
    return None
