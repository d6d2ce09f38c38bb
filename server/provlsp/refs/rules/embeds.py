"""embeds.json: the strings that a deliverable published, against the text that was retrieved."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from provlsp.core import remedies
from provlsp.core.findings import Finding
from provlsp.core.jsondoc import JsonDocument
from provlsp.core.text import TextFile
from provlsp.core.wording import quoted
from provlsp.match.ladder import compare_embed
from provlsp.match.result import Comparison, diff_line
from provlsp.refs.catalog import EMBED_DRIFT, INVALID_EMBED, UNKNOWN_EMBED
from provlsp.refs.faults import Fault, JsonRepair, changing, placed, unknown_name
from provlsp.refs.manifest.entries import mojibake_faults
from provlsp.refs.records.models import Record

# Looking for a near name costs a pass over every id, so a file of nothing but unknown keys gets few suggestions.
_MOST_SUGGESTIONS = 20

#: Gives the record for an id; or a clause on why there is none to compare with; or None to leave the embed unjudged.
Lookup = Callable[[str], Record | str | None]


class Target(NamedTuple):
    id: str
    field: str


def target_of(key: str, ids: Collection[str]) -> Target | None:
    """An id may hold dots, so the longest id that fits is the one meant."""
    name = key
    while name and name not in ids:
        name = name.rpartition(".")[0]
    return Target(name, key[len(name) + 1 :] if name != key else "text") if name else None


def keys_of(record: Record) -> list[str]:
    return [record.id if name == "text" else f"{record.id}.{name}" for name in record.fields if record.text(name)]


class EmbedCheck:
    """After `findings`, `matching` counts the strings that hold, and `unjudged` those that were left out."""

    def __init__(
        self, ids: Collection[str], lookup: Lookup, profile: str | None = None, *, allow_partial: bool = False
    ) -> None:
        self._ids = ids
        self._lookup = lookup
        self._profile = profile
        self._allow_partial = allow_partial
        self._suggestions_left = _MOST_SUGGESTIONS
        self.matching = self.unjudged = 0

    def findings(self, document: JsonDocument) -> Iterator[Finding]:
        yield from document.syntax_findings()
        if not isinstance(document.value, dict):
            if not document.problems:
                message = 'Embeds are an object of strings. Write {"id": "the published text"}.'
                yield INVALID_EMBED.at(document.locate(), message)
            return
        held = document.source.derive(_held)
        for key, published in document.value.items():
            if key in held and key in self._ids and held[key] is self._lookup(key):
                self.matching += 1
                continue
            target = target_of(key, self._ids)
            if target and (faults := self._faults(key, published, target, held)):
                yield from placed(faults, document, (), target.id)
            elif not target and key != "$schema":
                yield self._unknown(key).finding(document, ())

    def _faults(self, key: str, published: object, target: Target, held: dict[str, Record]) -> list[Fault]:
        if not isinstance(published, str):
            return [Fault(INVALID_EMBED, (key,), f"{quoted(key)} must be the published text, in double quotes.")]
        record = self._lookup(target.id)
        if record is None:
            self.unjudged += 1
            return []
        if isinstance(record, str):
            return [Fault(UNKNOWN_EMBED, (key,), f"{quoted(key)} cannot be checked: {record}.", on_key=True)]
        verified = record.text(target.field)
        if not verified:
            complaint = f"The record {quoted(target.id)} has no text in a field {quoted(target.field)}."
            return [_on_key(unknown_name(UNKNOWN_EMBED, (key,), key, keys_of(record), complaint))]
        if published == verified:
            if key == target.id:
                held[key] = record
            self.matching += 1
            return []
        return [*mojibake_faults(published, (key,)), *self._drift(key, published, verified)]

    def _unknown(self, key: str) -> Fault:
        self._suggestions_left -= 1
        known = list(islice(self._ids, 5000)) if self._suggestions_left >= 0 else []
        stem, dot, field = key.rpartition(".")
        known += [f"{name}.{field}" for name in known] if dot and stem else []
        complaint, remedy = f"There is no reference {quoted(key)}.", "Correct the key, or verify that reference."
        return _on_key(unknown_name(UNKNOWN_EMBED, (key,), key, known, complaint, remedy))

    def _drift(self, key: str, published: str, verified: str) -> Iterator[Fault]:
        comparison = _compared(published, verified, self._profile, self._allow_partial)
        if comparison.passed:
            self.matching += 1
            return
        detail = diff_line(comparison) if published.strip() else "it is blank"
        message = f"The published string is not the retrieved text: {detail or comparison.reason or 'they differ'}. "
        mend = JsonRepair("Use the verified string", "set", (key,), verified)
        yield Fault(EMBED_DRIFT, (key,), message + f"Generate it with {remedies.EMBED}.", mends=(mend,))


def _held(source: TextFile) -> dict[str, Record]:
    """For `source.derive`: the record whose text each string was found to be. Both outlive an edit of the manifest."""
    return {}


@lru_cache(maxsize=4096)
def _compared(published: str, verified: str, profile: str | None, allow_partial: bool) -> Comparison:
    return compare_embed(published, verified, profile, allow_partial=allow_partial)


def _on_key(fault: Fault) -> Fault:
    return fault._replace(
        on_key=True, mends=changing(fault.path, fault.mends[0].value, key=True) if fault.mends else ()
    )
