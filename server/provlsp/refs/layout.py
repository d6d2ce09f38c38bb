"""Where a manifest's files lie."""

import os
from typing import Any, NamedTuple, Self

from provlsp.refs import MANIFEST as MANIFEST

VERIFY = "provlsp.verify"
PROVIDERS = "providers.json"
EMBEDS = "embeds.json"
RECORDS = os.path.join("verification", "records.json")


class ManifestPaths(NamedTuple):
    """Absolute paths. Only the manifest has to exist."""

    manifest: str
    providers: str
    embeds: str
    records: str

    @classmethod
    def beside(cls, manifest: str) -> Self:
        folder = os.path.dirname(manifest)
        return cls(manifest, *(os.path.join(folder, name) for name in (PROVIDERS, EMBEDS, RECORDS)))

    @property
    def readable_records(self) -> str:
        return os.path.splitext(self.records)[0] + ".md"


def holds_entries(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(e, dict) and {"source", "locator"} <= e.keys() for e in value)
