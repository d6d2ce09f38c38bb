"""What the engine asks of a library, a manifest or a pack."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, ParamSpec

from provlsp.core.catalog import INTERNAL_ERROR
from provlsp.core.context import Context
from provlsp.core.findings import Finding
from provlsp.core.text import Location, TextFile

if TYPE_CHECKING:
    from provlsp.core.editor import Editor
    from provlsp.core.evidence import Evidence
    from provlsp.core.manuscript import Manuscript

P = ParamSpec("P")


class Checked:
    """One project's result.

    `summary` is one line on what was checked, such as "3 claims (2 OPENED, 1 UNVERIFIED)". `counts` has the same as
    numbers under snake_case names. `not_checked` has a sentence for each thing that could not be checked.
    `refuted` has the id and place of each item whose evidence does not hold, whatever the rules go on to say of it.
    """

    def __init__(self, project: "Project") -> None:
        self.project = project
        self.findings: list[Finding] = []
        self.silenced: list[Finding] = []
        self.summary = ""
        self.counts: dict[str, int] = {}
        self.not_checked: list[str] = []
        self.tracebacks: list[str] = []
        self.refuted: dict[str, Location] = {}

    def run(self, rule: Callable[P, Iterable[Finding]], *args: P.args, **kwargs: P.kwargs) -> None:
        """Collect a rule's findings. If it raises, that is a finding too, and the other rules still run."""
        try:
            self.findings.extend(rule(*args, **kwargs))
        except Exception as error:
            self.record_failure(rule.__name__, error)

    def account_for_refuted(self) -> None:
        """An item passes by its verdict, and not because the rule that should have reported it said nothing."""
        if self.refuted:
            reported = {each.subject for each in self.findings if each.severity == "error" and not each.mirror}
            for subject in self.refuted.keys() - reported:
                message = f"The evidence for {subject} does not hold, but no rule said why. Please report it."
                self.findings.append(INTERNAL_ERROR.at(self.refuted[subject], message, subject))

    def record_failure(self, name: str, error: Exception) -> None:
        import traceback

        trace = "".join(traceback.format_exception(error))
        if trace not in self.tracebacks:
            self.tracebacks.append(trace)
            message = f"The check {name} failed inside provlsp ({type(error).__name__}), so this project is not fully "
            where = TextFile(self.project.anchor, "").at()
            self.findings.append(INTERNAL_ERROR.at(where, message + "checked. Please report it."))


class Project(ABC):
    """Where a project lives. It holds no text: each method reads through its context.

    `root` is its folder, and `anchor` the file that stands for it (for a pack, its folder). The settings are those
    nearest above `home`.
    """

    kind: ClassVar[str]
    commands: ClassVar[tuple[str, ...]] = ()

    def __init__(self, root: str, anchor: str) -> None:
        self.root = root
        self.anchor = anchor
        self.home = root

    @abstractmethod
    def owns(self, path: str) -> bool:
        """Whether a file may be part of this project, judged by its path alone."""

    def holds(self, path: str) -> bool:
        """Whether a file is its own, and is not just one that may cite it."""
        return self.owns(path)

    @abstractmethod
    def check(self, context: Context, checked: Checked) -> None:
        """Fill in `checked`. Never fetches or writes."""

    @abstractmethod
    def editor(self, context: Context) -> "Editor": ...

    @abstractmethod
    def evidence(self, context: Context, findings: Sequence[Finding], *, detailed: bool) -> "Iterable[Evidence]":
        """Each claim, reference or card. Passages, differences and facts are needed only when `detailed`."""

    def manuscript(self, context: Context) -> "Manuscript | None":
        """Its text, if it is meant to be read as one."""
        return None

    async def run(self, command: str, arguments: Mapping[str, Any], job: Any) -> Any:
        """A released way to carry out one of `commands`, which `_compat` serves. Front ends call an operation."""
        return await import_module("provlsp._compat.jobs").run(self, command, arguments, job)
