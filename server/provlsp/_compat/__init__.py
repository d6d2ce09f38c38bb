"""Keeps released imports working. Only `provlsp/__init__.py` imports this package; `moved.py` says how to add to it."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from provlsp._compat.moved import MOVED

# Importing `typing` here would be most of the cost of `import provlsp`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_PREFIX = "provlsp."
_MODULES = frozenset(key.partition(":")[0] for key in MOVED)


def _moved_name(module: ModuleType, name: str) -> object:
    own = module.__name__.removeprefix(_PREFIX)
    if target := MOVED.get(f"{own}:{name}"):
        home, _, new_name = target.partition(":")
        return getattr(import_module(_PREFIX + home), new_name)
    # `from package import module` asks for the attribute first, and must not be led astray.
    if own in MOVED and PathFinder.find_spec(name, vars(module).get("__path__", ())) is None:
        successor = import_module(_PREFIX + MOVED[own]) if name == "__all__" or name[:2] != "__" else None
        if successor and name == "__all__":
            return [each for each in vars(successor) if each[0] != "_"]
        if successor and hasattr(successor, name):
            return getattr(successor, name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


class _Importer:
    """Gives a module that has lost names a `__getattr__` for them, and stands in for one that is gone."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(_PREFIX) or name.removeprefix(_PREFIX) not in _MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        spec.loader.create_module = self.create_module  # type: ignore[method-assign]
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = ModuleType(spec.name)
        vars(module)["__getattr__"] = lambda name: _moved_name(module, name)
        return module

    def exec_module(self, module: ModuleType) -> None:
        """A module that moved whole is the very same object under both names, so that patching either works."""
        own = module.__name__.removeprefix(_PREFIX)
        if own in MOVED and not any(key.startswith(own + ":") for key in MOVED):
            sys.modules[module.__name__] = import_module(_PREFIX + MOVED[own])


def install() -> None:
    sys.meta_path.insert(0, _Importer())
