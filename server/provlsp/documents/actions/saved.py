"""A page that a person saved from a browser, in place of one that cannot be fetched."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from provlsp.core.errors import UserError
from provlsp.core.files import shown
from provlsp.core.wording import closest, quoted
from provlsp.documents.actions.wanted import Wanted
from provlsp.documents.model.store import Store
from provlsp.documents.model.stored import Stored
from provlsp.sources.reading import Reading
from provlsp.sources.urls import source_key


def named(wanted: Sequence[Wanted], name: str) -> Wanted:
    """By its address, DOI or key."""
    for each in wanted:
        if each.key in (source_key(name), f"doi:{name.lower()}") or name in (each.source.key, each.source.doi):
            return each
    meant = closest(name, (each.key for each in wanted))
    advice = f"Did you mean {meant}?" if meant else "Give an address, DOI or key as it is cited."
    raise UserError(f"{quoted(name)} is not among the sources. {advice}")


def saved_copy(wanted: Wanted, path: str) -> Reading:
    from provlsp.sources.saved import read_file

    reading = read_file(path, wanted.url or "")
    if reading.obstacle and not reading.text.strip():
        raise UserError(f"{shown(path)} was not stored: {reading.obstacle.explained}.")
    return reading


def keep_copies(wanted: Sequence[Wanted], copies: Mapping[str, Reading]) -> None:
    """`wanted` must see its stores as they are after the fetching."""
    for name, reading in copies.items():
        source = named(wanted, name)
        for store in source.stores:
            stored = store.reading(source.key)
            if isinstance(stored, Stored) and stored.is_settled and stored.how.route in ("http", "browser"):
                raise UserError(f"{name} was read live, so the saved copy is not used. Verify again without it.")
            if isinstance(stored, Stored) and stored.is_whole and reading.obstacle and _has_text(store, stored):
                why = f"{reading.obstacle.message}. Save all of the page, or verify again without it"
                raise UserError(f"The saved copy of {name} does not replace its whole reading, since {why}.")
        source.keep(reading)


def _has_text(store: Store, stored: Stored) -> bool:
    return isinstance(store.find_text(stored.digest), str)
