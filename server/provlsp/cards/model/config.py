"""What the audit takes from research.yaml: the severity thresholds and the pack's version."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from provlsp.cards.catalog import INVALID_THRESHOLD, THRESHOLD_ALIAS
from provlsp.cards.layout import FORMAT_VERSION
from provlsp.cards.model.yamldoc import BadYamlError, compose, number_of, pairs_of, span, text_of
from provlsp.core.findings import Finding, Fix, replace
from provlsp.core.text import TextFile
from provlsp.core.wording import closest, listed, quoted

if TYPE_CHECKING:
    from yaml import Node


class Thresholds(NamedTuple):
    max_body_words_with_marker: float = 100
    min_script_density_ratio: float = 0.5
    max_bytes_for_script_density: float = 2048
    max_prose_words_no_marker: float = 50
    max_response_time_ms: float = 100
    max_bytes_for_fast_response: float = 2048
    max_source_words: float = 200
    min_extracted_words: float = 800
    min_ratio: float = 4
    min_overlap_threshold: float = 0.2


class Threshold(NamedTuple):
    """`alias` is the name in research-os's handbook, where its release takes another."""

    form: Literal["count", "count or 0", "ratio", "share", "share or 0"]
    meaning: str
    alias: str | None = None


Block = Mapping[str, "Block | Threshold"]

_GROUPS: Block = {
    "bot_check": {
        "max_body_words_with_marker": Threshold(
            "count", "A challenge marker counts in a body of up to this many words."
        ),
        "min_script_density_ratio": Threshold("share", "A small page is a bot check if this share of it is script."),
        "max_bytes_for_script_density": Threshold(
            "count", "The size up to which script density counts.", "max_body_bytes_with_script_density"
        ),
        "max_prose_words_no_marker": Threshold("count or 0", "A page with scripts needs more words than this."),
        "max_response_time_ms": Threshold(
            "count", "A small page served this fast is a bot check.", "max_fetch_duration_ms_with_small_body"
        ),
        "max_bytes_for_fast_response": Threshold("count", "The size up to which a fast response counts."),
    },
    "extraction_word_count_ratio": {
        "max_source_words": Threshold("count", "A body of up to this many words is thin.", "max_body_words"),
        "min_extracted_words": Threshold("count", "A card of at least this many words is long."),
        "min_ratio": Threshold("ratio", "A long card is suspect at this multiple of a thin body's words."),
    },
    "identity_mismatch": {
        "min_overlap_threshold": Threshold("share or 0", "The share of a title's keywords that the page's must have."),
    },
}
AUDIT_BLOCK: Block = {"severity_thresholds": _GROUPS}

_FORMS = {
    "count": "a whole number above 0",
    "count or 0": "a whole number, 0 or more",
    "ratio": "a number above 0",
    "share": "a number above 0 and at most 1",
    "share or 0": "a number from 0 to 1",
}


class Config(NamedTuple):
    thresholds: Thresholds = Thresholds()
    version: str = FORMAT_VERSION
    findings: tuple[Finding, ...] = ()


def parse_config(source: TextFile) -> Config:
    """For `source.derive`. A threshold that is not valid keeps its default."""
    try:
        root = compose(source)
    except BadYamlError as error:
        message = f"{error} Until then the default thresholds apply."
        return Config(findings=(INVALID_THRESHOLD.at(error.location, message),))
    reader, version = _Reader(source), ""
    findings: list[Finding] = []
    seen = set()
    for key, value in pairs_of(root):
        name = text_of(key)
        if name and name in seen:
            message = f"{quoted(name, 50)} is already set above, so research-os ignores this file. Merge the two."
            findings.append(INVALID_THRESHOLD.at(span(source, key), message))
        seen.add(name)
        if name == "research_os_version":
            version = text_of(value).strip()
        elif name == "audit":
            findings += reader.block(key, value, AUDIT_BLOCK)
        elif name == "severity_thresholds" or name in _GROUPS:
            parent = "audit.severity_thresholds" if name in _GROUPS else "audit"
            findings.append(
                INVALID_THRESHOLD.at(span(source, key), f'"{name}" is not read here. Put it under {parent}.')
            )
        elif any(text_of(inner) in AUDIT_BLOCK for inner, _ in pairs_of(value)):
            findings.append(reader.unknown_key(key, {"audit": AUDIT_BLOCK}))
    return Config(Thresholds(**reader.values), version or FORMAT_VERSION, tuple(findings))


class _Reader:
    def __init__(self, source: TextFile) -> None:
        self.source = source
        self.values: dict[str, float] = {}

    def block(self, heading: Node, node: Node, known: Block) -> Iterator[Finding]:
        if node.id != "mapping":  # type: ignore[attr-defined]
            message = f'"{text_of(heading)}" must hold keys. Indent {listed(known, "or")} below it, or remove it.'
            yield INVALID_THRESHOLD.at(span(self.source, heading), message)
        aliases = {each.alias: name for name, each in known.items() if isinstance(each, Threshold) and each.alias}
        seen = set()
        for key, value in pairs_of(node):
            written, where = text_of(key), span(self.source, key)
            name = aliases.get(written, written)
            if name not in known:
                yield self.unknown_key(key, known)
                continue
            if name in seen:
                yield INVALID_THRESHOLD.at(where, f'"{name}" is already set above. Remove one of the two.')
                continue
            seen.add(name)
            if name != written:
                message = f'research-os ignores every threshold when it meets "{written}". Its name there is "{name}".'
                taken = any(text_of(other) == name for other, _ in pairs_of(node))
                fixes = [] if taken else [replace(f'Rename to "{name}"', where, name, safe=True)]
                yield THRESHOLD_ALIAS.at(where, message, fixes=fixes)
            expected = known[name]
            if isinstance(expected, Threshold):
                yield from self._value(key, value, name, expected)
            else:
                yield from self.block(key, value, expected)

    def _value(self, key: Node, node: Node, name: str, threshold: Threshold) -> Iterator[Finding]:
        number = number_of(node)
        if number is not None and _fits(number, threshold.form):
            self.values[name] = number
            return
        where = span(self.source, node)
        written = where.text.strip()
        fault = f"cannot be {quoted(written.strip(chr(34)), 30)}" if written else "has no value"
        unquoted = ", without quotes" if written.startswith(("'", '"')) else ""
        message = f'"{text_of(key)}" {fault}. Write {_FORMS[threshold.form]}{unquoted}.'
        yield INVALID_THRESHOLD.at(where if written and "\n" not in where.text else span(self.source, key), message)

    def unknown_key(self, key: Node, known: Block) -> Finding:
        name, where = text_of(key), span(self.source, key)
        home = next((group for group, block in _GROUPS.items() if isinstance(block, Mapping) and name in block), None)
        spellings = {each.alias: real for real, each in known.items() if isinstance(each, Threshold) and each.alias}
        meant = None if home else closest(name, [*known, *spellings])
        fixes: list[Fix] = []
        if meant:
            meant = spellings.get(meant, meant)
            advice = f'Did you mean "{meant}"?'
            fixes.append(replace(f'Change to "{meant}"', where, meant))
        else:
            advice = f"Put it under {home}." if home else f"Remove it, or use {listed(known, 'or')}."
        return INVALID_THRESHOLD.at(where, f"{quoted(name, 50)} is not a known key here. {advice}", fixes=fixes)


def _fits(number: float, form: str) -> bool:
    if not math.isfinite(number) or number < 0 or (number == 0 and not form.endswith("or 0")):
        return False
    return number.is_integer() if form.startswith("count") else form == "ratio" or number <= 1
