"""What an operation is, and what it asks of the front end that runs it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Generator, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from types import coroutine
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from provlsp.core.context import Context
from provlsp.core.errors import UserError
from provlsp.core.files import Files
from provlsp.core.findings import Edit, NewFile
from provlsp.core.policy import Policy
from provlsp.core.settings import Settings
from provlsp.engine.workspace import Workspace

if TYPE_CHECKING:
    from provlsp.sources.reader import SourceReader

Plan = Callable[[Files], Sequence[Edit | NewFile]]


class Question(NamedTuple):
    text: str
    options: Sequence[str]


class Host(Protocol):
    """A cancel raises `CancelledError` at the operation's next `await`.

    Read only through the `Files` that a host gives: they hold unsaved text, and keep an agent to its folder.
    """

    policy: Policy
    #: Whether the user is asked for a parameter that is lacking. If not, the result names it.
    prompts: bool

    def path(self, given: str) -> str:
        """The absolute form of a path in the parameters. Raises `UserError` for one that is out of bounds."""

    def workspace(self, paths: Sequence[str]) -> Workspace:
        """What the paths stand for, as it is now."""

    def context(self, folder: str) -> Context:
        """The files as they are now, under the settings nearest above `folder`. Raises if those are invalid."""

    def reader(self, settings: Settings) -> AbstractAsyncContextManager[SourceReader]:
        """One run's reader, under the policy."""

    def progress(self, done: int, total: int, message: str = "") -> None: ...

    async def ask(self, question: Question) -> int | None:
        """The index of the user's choice. None if they declined, or if there is nobody to ask."""

    async def apply(self, title: str, folder: str, plan: Plan) -> list[str]:
        """Make the changes that `plan` finds for the latest files, all or none, and return the paths.

        It is for files that users edit. A generated file goes straight to `core.writing`.
        """


@coroutine
def checkpoint() -> Generator[None, None, None]:
    """Where a cancel takes hold. It is `asyncio.sleep(0)` without the import."""
    yield


class Result(Protocol):
    @property
    def ok(self) -> bool: ...

    def summary(self) -> str:
        """A sentence or two."""

    def to_json(self) -> dict[str, Any]:
        """With a version. Keys may be added within it, and none is removed or changed."""


P = TypeVar("P")
R = TypeVar("R", bound=Result)


@dataclass(frozen=True)
class Operation(Generic[P, R]):
    """`params` is a frozen dataclass of JSON's types, which the server and MCP validate with pydantic.

    `title` stands over the progress. A wrong call or a refusal raises `UserError`; any other end is a result.
    One that does not fetch awaits only its host and `checkpoint`, since the command line gives it no event loop.
    """

    name: str
    title: str
    params: type[P]
    effects: frozenset[Literal["network", "writes"]]
    run: Callable[[P, Host], Awaitable[R]]

    async def __call__(self, params: P, host: Host) -> R:
        if "network" in self.effects and not host.policy.network:
            raise UserError("Nothing is fetched in this workspace, because it is not trusted.")
        return await self.run(params, host)
