"""Putting a record's value into an entry, spelt as the entry's format needs."""

from __future__ import annotations

import json
import re

from provlsp.core.findings import Fix, replace
from provlsp.core.text import Location
from provlsp.core.wording import quoted
from provlsp.prose.model import Source
from provlsp.sources.scholarly.comparing import Difference
from provlsp.sources.scholarly.works import SERVICE_NAMES, Work

_MARKUP = re.compile(r"[*_\[\]<>`{}\\$%&#~^|]")


def place_of(source: Source, difference: Difference) -> Location:
    place = source.entry and source.entry.places.get(difference.field)
    if difference.field != "doi":
        return place or source.location
    # The identifier may stand in a link, or in another field than `doi`.
    for each in filter(None, (place, source.location)):
        if found := re.search(re.escape(difference.cited), each.text, re.IGNORECASE):
            return each.source.at(each.start + found.start(), each.start + found.end())
    return place or source.location


def fixes_for(source: Source, difference: Difference, work: Work) -> list[Fix]:
    entry, field, place = source.entry, difference.field, place_of(source, difference)
    if entry is None or not difference.record:
        return []
    if field in ("doi", "year"):
        is_exact = place.text.lower() == difference.cited.lower() and not re.search(r'[\s"{}\\]', difference.record)
        text = difference.record if is_exact else ""
    elif field not in entry.places:
        text = ""
    elif entry.format == "bibtex":
        text = " and ".join(map(_bibtex_name, work.authors)) if field == "authors" else _bibtex(difference.record)
        # A macro has no delimiters of its own.
        text = text if place.source.text[place.start - 1] in '{"' else f"{{{text}}}"
    elif entry.format == "csl-json":
        value = [_csl_name(each) for each in work.authors] if field == "authors" else difference.record
        text = json.dumps(value, ensure_ascii=False)
        text = text[1:-1] if place.source.text[place.start - 1] == '"' else text
    else:
        # How a typed list writes its authors, or escapes a sign, is not known.
        text = "" if field == "authors" or _MARKUP.search(difference.record + place.text) else difference.record
    shown = "authors" if field == "authors" else quoted(difference.record, 50)
    return [replace(f"Use {SERVICE_NAMES[work.service]}'s {shown}", place, text)] if text else []


def _bibtex(text: str) -> str:
    """arXiv's titles are TeX already, and their formulas stay as they are."""
    text = text if _is_balanced(text) else re.sub("[{}]", "", text)
    return re.sub(
        r'(\$[^$]+\$|\\.)|[&%#_$"]', lambda sign: sign[1] or ('{"}' if sign[0] == '"' else f"\\{sign[0]}"), text
    )


def _is_balanced(text: str) -> bool:
    depth = 0
    return all((depth := depth + (each == "{") - (each == "}")) >= 0 for each in text) and not depth


def _bibtex_name(name: str) -> str:
    return _bibtex(f"{{{name}}}" if " and " in name and not name.startswith("{") else name)


def _csl_name(name: str) -> dict[str, str]:
    if name.startswith("{"):
        return {"literal": name.strip("{}")}
    family, given = name.partition(", ")[::2] if ", " in name else name.rpartition(" ")[::-2]
    return {"family": family, "given": given}
