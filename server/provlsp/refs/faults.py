"""Findings that name a key path and no position, so that they can be kept while the text around them moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from provlsp.core.findings import Edit, Finding, Fix, Rule
from provlsp.core.jsondoc import JsonDocument, KeyPath
from provlsp.core.validation import breaches
from provlsp.core.wording import closest, listed

T = TypeVar("T")
Path = tuple[str | int, ...]


class JsonRepair(NamedTuple):
    """Sets the value at `path`, renames its key, or adds the members of `value` to the object there."""

    title: str
    how: Literal["set", "rename", "add"]
    path: Path
    value: Any

    def fix(self, document: JsonDocument, base: KeyPath) -> Fix:
        path = (*base, *self.path)
        if self.how != "add":
            change = document.set_value if self.how == "set" else document.rename_key
            return Fix(self.title, [change(path, self.value)])
        first, *others = (document.add_member(path, key, value) for key, value in self.value.items())
        rest = "".join(edit.text if edit.text.startswith(",") else ", " + edit.text for edit in others)
        return Fix(self.title, [Edit(first.location, first.text + rest)])


class Fault(NamedTuple):
    rule: Rule
    path: Path
    message: str
    on_key: bool = False
    mends: tuple[JsonRepair, ...] = ()

    def finding(self, document: JsonDocument, base: KeyPath, subject: str | None = None) -> Finding:
        path = (*base, *self.path)
        location = document.key(path) if self.on_key else document.locate(path)
        return self.rule.at(location, self.message, subject, [mend.fix(document, base) for mend in self.mends])


def placed(faults: Iterable[Fault], document: JsonDocument, base: KeyPath, subject: str | None) -> Iterator[Finding]:
    """Leaves out complaints about a value that is still being typed: its syntax error is already shown."""
    for fault in faults:
        if fault.on_key or document.is_whole((*base, *fault.path)):
            yield fault.finding(document, base, subject)


def schema_faults(rule: Rule, error: ValidationError, model: type[BaseModel], data: Any) -> list[Fault]:
    return [
        Fault(rule, each.path, each.message, each.on_key, changing(each.path, each.suggestion, key=each.on_key))
        for each in breaches(error, model, data)
    ]


def changing(path: Path, meant: str | None, *, key: bool = False) -> tuple[JsonRepair, ...]:
    return (JsonRepair(f'Change to "{meant}"', "rename" if key else "set", path, meant),) if meant else ()


def unknown_name(rule: Rule, path: Path, name: str, known: Iterable[str], complaint: str, remedy: str = "") -> Fault:
    names = list(known)
    meant = closest(name, names)
    advice = f'Did you mean "{meant}"?' if meant else remedy or f"Use {listed(names, 'or')}."
    return Fault(rule, path, f"{complaint} {advice}", mends=changing(path, meant))
