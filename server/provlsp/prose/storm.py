"""STORM's articles have no list of sources: their numbers stand in a file beside them."""

import os

from provlsp.core.text import TextFile
from provlsp.prose.addresses import address_of
from provlsp.prose.gathering import Gathering
from provlsp.prose.model import Source


def numbered_beside(gathering: Gathering) -> dict[str, Source]:
    file = gathering.read(os.path.join(gathering.folder, "url_to_info.json"))
    if not isinstance(file, TextFile) and file.cause != "missing":
        gathering.refuse(gathering.blocks[0].at((0, 0)), file)
    return file.derive(_numbered) if isinstance(file, TextFile) else {}


def _numbered(file: TextFile) -> dict[str, Source]:
    from provlsp.core.jsondoc import parse_json

    document = file.derive(parse_json)
    index = document.value.get("url_to_unified_index") if isinstance(document.value, dict) else None
    numbered = {}
    for url, number in index.items() if isinstance(index, dict) else ():
        if address := address_of(url):
            _, start, end = document.key(["url_to_unified_index", url])
            numbered[str(number)] = address.source(file.at(start + 1, end - 1))
    return numbered
