"""What the engine asks of a format: how its projects are found, and its rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from provlsp.core.context import Context
from provlsp.core.files import Files, Kind
from provlsp.core.findings import Rule
from provlsp.core.project import Project
from provlsp.core.settings import Settings

if TYPE_CHECKING:
    from provlsp.core.gate import Gate, Tree


class Mark(NamedTuple):
    """A place that may hold a project of the format `kind`, such as a ledger's path or a pack's folder."""

    kind: str
    path: str


class Search:
    """What discovery has to go on.

    `walked` has each folder that was walked, with the names in it that end in some format's `suffixes`. `named` are the
    paths that were asked for or are open. `settings(folder)` gives those that apply there.
    """

    def __init__(
        self,
        files: Files,
        walked: Mapping[str, Sequence[str]],
        named: Collection[str],
        settings: Callable[[str], Settings],
    ) -> None:
        self.files = files
        self.walked = walked
        self.named = named
        self.settings = settings


class Format(ABC):
    """Every run imports every format's module, so that module imports the rest of the format only when asked."""

    kind: ClassVar[str]
    #: Above its rules in the rule reference.
    heading: ClassVar[str]
    #: What a folder without such a project lacks, to follow "no".
    sought: ClassVar[str]
    #: The names, in lower case, of the files, folders and links that `marked_by` is asked about.
    markers: ClassVar[frozenset[str]]
    #: The markers that count even where git ignores them.
    never_hidden: ClassVar[tuple[str, ...]] = ()
    #: The files, beside its markers, that a walk lists for it.
    suffixes: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def marked_by(self, files: Files, folder: str, name: str, names: Mapping[str, Kind]) -> Iterable[str]:
        """The places to `load`, given a marker among the `names` in a walked folder."""

    @abstractmethod
    def marked_in(self, files: Files, folder: str) -> Iterable[str]:
        """The places to `load` for a named path or a folder above it, found without a walk."""

    @abstractmethod
    def load(self, search: Search, path: str) -> Iterable[Project]:
        """Nothing for somebody else's file of the same name."""

    @abstractmethod
    def rules(self) -> Sequence[Rule]: ...

    def stores(self, folder: str, names: Collection[str]) -> Collection[str]:
        """The folders among `names` that a project reads itself. They can be huge, and are not walked."""
        return ()

    def unmarked(self, search: Search, projects: Sequence[Project]) -> Iterable[Project]:
        """Projects that no name gives away. `projects` are those that marks led to, of every format."""
        return ()

    def idle(self, search: Search, path: str) -> Iterable[str]:
        """A note on each thing that a walked place asks to have checked, and that is not there."""
        return ()

    def gate(self, tree: "Tree") -> "Gate | None":
        """None if its projects can be checked only as they are stored."""
        return None

    def adopted(self, context: Context, path: str, formerly: Project | None) -> Iterable[Project]:
        """The project that `gate` makes of a file which nothing lists. `formerly` is what it was before a rename."""
        return ()
