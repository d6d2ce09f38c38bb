"""Verifying references."""

from __future__ import annotations

import os

from provlsp.lsp.actions.call import Call, Outcome
from provlsp.operations.verify_references import OPERATION
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.project import ManifestProject


async def verify(manifest: ManifestProject, call: Call) -> Outcome:
    layout, rebuild = manifest.layout, call.arguments.get("rebuildCorpus")
    providers = None if layout.providers == ManifestPaths.beside(layout.manifest).providers else layout.providers
    paths = {"refs": layout.manifest, "out": os.path.dirname(layout.records), "providers": providers}
    result = await call.run(OPERATION, "ids", rebuild_corpus=rebuild, **paths)
    statuses = {each.record.id: each.record.status for each in result.written.results}
    data = {"counts": result.written.counts, "statuses": statuses}
    # The command line's status is 0 for a retracted work, but here it must not look like good news.
    return Outcome(result.ok and not result.has_retraction, result.summary(), result.layout.readable_records, data)
