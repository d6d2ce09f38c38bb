"""The protocol's commands. An action's module is imported when it first runs."""

from __future__ import annotations

from collections.abc import Awaitable
from pkgutil import resolve_name
from typing import NamedTuple

from provlsp.core.project import Project
from provlsp.lsp.actions.call import Call, Outcome


class Command(NamedTuple):
    """`needs` names a project whose `commands` hold this one, which is then the action's first argument."""

    action: str
    title: str
    needs: str | None = None

    def run(self, project: Project | None, call: Call) -> Awaitable[Outcome]:
        action = resolve_name(f"provlsp.lsp.actions.{self.action}")
        outcome: Awaitable[Outcome] = action(project, call) if project else action(call)
        return outcome


COMMANDS = {
    "provlsp.verifyDocument": Command("documents:verify", "Verifying the document"),
    "provlsp.readSavedCopy": Command("documents:read_saved", "Reading a saved copy"),
    "provlsp.verify": Command("references:verify", "Verifying references", "refs.json"),
    "provlsp.audit": Command("packs:audit", "Auditing source cards", "pack of source cards"),
    "provlsp.applyOverrides": Command("packs:apply", "Applying overrides", "override proposal"),
    "provlsp.rebuildCards": Command("packs:rebuild", "Rebuilding cards", "pack of source cards"),
    "provlsp.capture": Command("library:capture", "Capturing a receipt", "library"),
    "provlsp.refetch": Command("library:refetch", "Re-fetching sources", "library"),
    "provlsp.report": Command("folders:report", "Writing the evidence report"),
    "provlsp.init": Command("folders:init", "Starting a library"),
}
