"""The JSON Schemas of this domain's files, by the names that `provlsp schema` takes."""

from collections.abc import Callable
from typing import Any

from provlsp.refs.models import EmbedsFile, ManifestFile, ProvidersFile
from provlsp.refs.records.models import RecordsFile

SCHEMAS: dict[str, Callable[[], dict[str, Any]]] = {
    "refs": ManifestFile.model_json_schema,
    "providers": ProvidersFile.model_json_schema,
    "embeds": EmbedsFile.model_json_schema,
    "records": RecordsFile.model_json_schema,
}
