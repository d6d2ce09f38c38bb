"""Checking, offline. It is a plain function that imports little, since a small check is mostly start-up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from provlsp.core import remedies
from provlsp.core.errors import UserError
from provlsp.core.wording import listed
from provlsp.documents.layout import is_document
from provlsp.engine.formats import FORMATS
from provlsp.engine.results import Results
from provlsp.engine.workspace import Workspace

if TYPE_CHECKING:
    from provlsp.engine.fixing import Fixed

_HOW_TO_START = f"To check a document, run {remedies.VERIFY_DOCUMENT}. To start a library, run {remedies.INIT}."


class CheckResult:
    """After fixes, `results` are what remains."""

    def __init__(self, results: Results, strict: bool = False, fixed: Fixed | None = None) -> None:
        self.results = results
        self.strict = strict
        self.fixed = fixed

    @property
    def ok(self) -> bool:
        return not self.results.fails(strict=self.strict)

    def summary(self) -> str:
        from provlsp.output.summary import totals_line

        return totals_line(self.results)

    def to_json(self) -> dict[str, Any]:
        from provlsp.output.json import as_json

        return as_json(self.results)


def check(workspace: Workspace, paths: Sequence[str], *, fix: bool = False, strict: bool = False) -> CheckResult:
    """`paths` are those that the workspace stands for, as the user gave them."""
    results = check_something(workspace, paths)
    if not fix:
        return CheckResult(results, strict)
    from provlsp.engine.fixing import fix_safely, write_fixed

    fixed = fix_safely(workspace, results)
    write_fixed(fixed.texts)
    return CheckResult(fixed.results, strict, fixed)


def check_something(workspace: Workspace, paths: Sequence[str]) -> Results:
    results = workspace.check()
    if not results.projects:
        causes = [*results.not_checked, *(finding.message for finding in results.findings)]
        place = "this folder" if list(paths) == ["."] else ", ".join(paths)
        if documents := [path for path in paths if is_document(path)]:
            raise UserError(
                f"{documents[0]} was never verified, so there is nothing to check it against. "
                f"Run {remedies.VERIFY_DOCUMENT} first."
            )
        is_json = any(path.lower().endswith(".json") for path in paths)
        advice = "A manifest must be named refs.json." if is_json else _HOW_TO_START
        sought = listed((each.sought for each in FORMATS.values()), "or")
        raise UserError(
            f"nothing to check in {place}: no {sought} that is not ignored. {causes[0] if causes else advice}"
        )
    return results
