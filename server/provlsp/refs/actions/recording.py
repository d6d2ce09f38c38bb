"""Writing records.json and records.md."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from provlsp.core.clock import utc_now
from provlsp.core.errors import UserError
from provlsp.core.files import shown
from provlsp.core.writing import Write, locked, write_all
from provlsp.refs.actions.earlier import Earlier
from provlsp.refs.actions.history import Predecessors, with_history
from provlsp.refs.actions.results import GENERATOR, Result
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.manifest.reading import Manifest
from provlsp.refs.providers.requests import Request
from provlsp.refs.records.integrity import checksum, fingerprint
from provlsp.refs.records.judging import assess_alone
from provlsp.refs.records.markdown import Row, records_page
from provlsp.refs.records.models import STATUSES, Record
from provlsp.refs.records.reading import Stored
from provlsp.refs.records.serialising import serialised

# The keys that readers of verification-agent's records rely on. Others are written only when they say something.
_ALWAYS = {"label", "locator", "profile", "notes", "fetchedUtc", "url", "fetchedVia", "httpStatus", "fields"}
_ALWAYS |= {"fingerprints", "assertions", "crossCheck", "error"}


# On Python 3.11, asyncio.run spells out the repr of its result twice, which for these takes as long as judging them.
@dataclass(frozen=True, repr=False)
class Written:
    """`results` are this run's. `kept` counts earlier records, of which `kept_failing` do not pass."""

    results: Sequence[Result]
    kept: int
    kept_failing: int

    @property
    def counts(self) -> dict[str, int]:
        return _counts([result.record.status for result in self.results])

    @property
    def ok(self) -> bool:
        return not self.counts.keys() & {"MISMATCH", "FAILED"}


def _counts(statuses: Sequence[object]) -> dict[str, int]:
    tally = Counter(map(str, statuses))
    return {status: tally[status] for status in STATUSES if tally[status]}


def write_records(
    layout: ManifestPaths,
    manifest: Manifest,
    results: Sequence[Result],
    *,
    keep_others: bool,
    read: Earlier | None = None,
) -> Written:
    folder, records = os.path.dirname(layout.records), [result.record for result in results]
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise UserError(f"The folder {shown(folder)} cannot be made ({error.strerror}). Choose another.") from error
    with locked(folder):
        # Under the lock: another run may have finished meanwhile.
        earlier = (read or Earlier(layout.records, required=keep_others)).now()
        previous = Predecessors(earlier.trusted, manifest.by_id)
        results = [
            with_history(result, manifest.by_id[record.id].entry, previous.of(record))
            for record, result in zip(records, results, strict=True)
        ]
        fresh = [Row(record.id, _sealed(record), record, assessment) for record, assessment in results]
        names = {record.id for record in records}
        kept = [_kept(each) for each in earlier.stored if each.id not in names] if keep_others else []
        order = {item.entry.id: index for index, item in enumerate(manifest.items)}
        everything = sorted(fresh + kept, key=lambda each: order.get(each.id, len(order)))
        header = {
            "generated": utc_now(),
            "generator": GENERATOR,
            "run": fingerprint(" ".join(str(each.raw.get("checksum")) for each in everything if each.record)),
            "manifest": _relative(layout.manifest, folder),
            "counts": _counts([each.raw.get("status") for each in everything if isinstance(each.raw, dict)]),
            "providers": _definitions(manifest, records, earlier.header.get("providers") if kept else None),
        }
        data = serialised(header, [each.raw for each in everything])
        page = records_page(everything, header)
        write_all([Write.replacing(layout.readable_records, page), Write(layout.records, data)])
    return Written(results, len(kept), sum(row.fails for row in kept))


def _kept(stored: Stored) -> Row:
    """It is written as it was read: a new checksum would vouch for an edit."""
    return Row(stored.id, stored.raw, stored.record, assess_alone(stored.record) if stored.record else None)


def _relative(path: str, folder: str) -> str:
    try:
        return os.path.relpath(path, folder).replace(os.sep, "/")
    except ValueError:  # on another drive
        return os.path.basename(path)


def _sealed(record: Record) -> dict[str, Any]:
    raw = _tidied(record.model_dump(by_alias=True))
    return raw | {"checksum": checksum(raw)}


def _tidied(dumped: Mapping[str, Any]) -> dict[str, Any]:
    raw = _pruned(dumped, _ALWAYS)
    raw["assertions"] = [_pruned(result, set()) for result in raw["assertions"]]
    if cross := raw["crossCheck"]:
        raw["crossCheck"] = _pruned(cross, {"matchedIds"} if cross["via"] == "corpus" else set())
    if "lastRead" in raw:
        raw["lastRead"] = _tidied(raw["lastRead"])
    return raw


def _pruned(raw: Mapping[str, Any], always: set[str]) -> dict[str, Any]:
    return {key: value for key, value in raw.items() if key in always or value not in (None, [])}


def _definitions(manifest: Manifest, records: Sequence[Record], earlier: object) -> dict[str, Any]:
    """Each definition in use. One that kept records were made with, and that has changed since, gets a suffix."""
    definitions = dict(earlier) if isinstance(earlier, dict) else {}
    for name, definition in dict(_used(manifest, records)).items():
        if definitions.get(name, definition) != definition:
            definitions[f"{name}@{fingerprint(json.dumps(definitions[name]))[:8]}"] = definitions[name]
        definitions[name] = definition
    return definitions


def _used(manifest: Manifest, records: Sequence[Record]) -> Iterator[tuple[str, Any]]:
    plans = (manifest.by_id[record.id].entry.plan for record in records)
    requests = {each.name: each for plan in plans if plan for each in (plan.request, plan.second) if each}
    for name, request in requests.items():
        model = request.provider if isinstance(request, Request) else request.corpus
        definition = model.model_dump(by_alias=True, exclude_defaults=True)
        # Records are published, and a header may hold a key.
        for header in definition.get("headers", ()):
            if not header.lower().startswith("accept"):
                definition["headers"][header] = "(withheld)"
        yield name, definition
