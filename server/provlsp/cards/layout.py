"""Where a pack keeps its files."""

import os

# The release of research-os whose formats are read and written.
FORMAT_VERSION = "0.14.0"

AUDIT = "provlsp.audit"
APPLY = "provlsp.applyOverrides"
REBUILD = "provlsp.rebuildCards"


class PackPaths:
    def __init__(self, root: str) -> None:
        self.root = root
        self.config = os.path.join(root, "research.yaml")
        self.proposal = os.path.join(root, "proposed-overrides.json")
        self.evidence = os.path.join(root, "evidence")
        self.cards = os.path.join(self.evidence, "source-cards")
        self.log = os.path.join(self.evidence, "fetch-log.jsonl")
        self.overrides = os.path.join(self.evidence, "source-card-overrides.jsonl")
        self.rebuilds = os.path.join(self.evidence, "source-card-rebuilds.jsonl")
        self.audits = os.path.join(root, "audits")
        self.json_report = os.path.join(self.audits, "source-card-audit.json")
        self.markdown_report = os.path.join(self.audits, "source-card-audit.md")
        self.freeze_receipt = os.path.join(self.audits, "freeze-receipt.json")

    def relative(self, path: str) -> str:
        return os.path.relpath(path, self.root).replace(os.sep, "/")
