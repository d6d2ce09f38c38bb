"""The settings format."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from provlsp.core.catalog import INVALID_SETTINGS
from provlsp.core.findings import Finding
from provlsp.core.gate_rules import EVIDENCE_WEAKENED
from provlsp.core.settings import Settings
from provlsp.core.validation import breaches
from provlsp.core.wording import closest, quoted
from provlsp.engine.rulebook import all_rules
from provlsp.engine.settings_values import FIXED_RULES, is_adjustable, is_header_safe, level_of, settings_from
from provlsp.engine.toml import TomlDocument


def _adjustable_rule(name: str) -> str:
    if name == EVIDENCE_WEAKENED.name:
        raise ValueError(f"The level of {name} cannot be changed. Remove this, and silence one finding with a reason.")
    if name in FIXED_RULES:
        raise ValueError(f"{name} says that a check did not run as asked, so it cannot be changed. Remove this.")
    if name not in all_rules():
        meant = closest(name, all_rules())
        advice = f'Did you mean "{meant}"?' if meant else "'provlsp explain' lists them."
        raise ValueError(f"{quoted(name)} is not a rule. {advice}")
    return name


def _silenceable_rule(name: str) -> str:
    return name if name == EVIDENCE_WEAKENED.name else _adjustable_rule(name)


def _written(reason: str) -> str:
    if not reason.strip():
        raise ValueError("The reason is blank, so this silences nothing. Say why the warning is acceptable.")
    return reason


def _header_safe(contact: str) -> str:
    if not is_header_safe(contact):
        raise ValueError("The contact goes into the User-Agent. Give an e-mail address or a URL, in ASCII.")
    return contact


RuleName = Annotated[str, AfterValidator(_adjustable_rule)]
Text = Annotated[str, Field(min_length=1)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Silence(_Table):
    """A warning that someone has judged."""

    rule: Annotated[str, AfterValidator(_silenceable_rule)]
    id: Text
    reason: Annotated[str, AfterValidator(_written)]


class Classification(_Table):
    """A source-card classifier rule, tried before the built-in ones."""

    host: Text | None = None
    prefix: Text | None = None
    type: Literal["primary", "secondary", "forum", "benchmark", "docs", "unknown"] | None = None
    publisher: Text | None = None
    flag: Text | None = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (self.host is None) == (self.prefix is None):
            raise ValueError('A classifier rule matches by "host" or by "prefix". Give exactly one.')
        if self.host and "/" in self.host:
            raise ValueError('A "host" has no scheme or path. Use "prefix" for the start of a URL.')
        if not (self.type or self.publisher or self.flag):
            raise ValueError('This classifier rule says nothing. Give a "type", a "publisher" or a "flag".')
        return self


class SettingsFile(_Table):
    """provlsp.toml, or [tool.provlsp] in pyproject.toml."""

    exclude: list[str] = []
    contact: Annotated[str, AfterValidator(_header_safe)] | None = None
    rules: dict[RuleName, Literal["error", "warning", "info", "off"]] = {}
    silence: list[Silence] = []
    classifier: list[Classification] = []
    documents: list[Text] = []
    store_texts: bool = True
    model: bool | Text = False


SCHEMAS: dict[str, Callable[[], dict[str, Any]]] = {"settings": SettingsFile.model_json_schema}


def read_settings(document: TomlDocument) -> tuple[Settings, list[Finding]]:
    """A faulty entry is reported and left out; the others hold."""
    findings = []
    try:
        file = SettingsFile.model_validate(document.value)
    except ValidationError as error:
        faults = breaches(error, SettingsFile, document.value)
        for fault in faults:
            on_key = fault.on_key or (fault.path[:1] == ("rules",) and not is_adjustable(fault.path[-1]))
            message = fault.message.replace("an object", "a table")
            if fault.path in (("silence",), ("classifier",)):
                message = (
                    f"Start each entry with [[{'.'.join((*document.table, str(fault.path[0])))}]], in double brackets."
                )
            findings.append(INVALID_SETTINGS.at(document.locate(fault.path, on_key=on_key), message))
        file = SettingsFile.model_validate(_without(document.value, {fault.path[:2] for fault in faults}))
    for index, entry in enumerate(file.silence):
        if level_of(entry.rule, file.rules) == "error" and entry.rule != EVIDENCE_WEAKENED.name and not findings:
            message = f"{entry.rule} is an error, and only warnings can be silenced. Mend the finding instead."
            findings.append(INVALID_SETTINGS.at(document.locate(("silence", index, "rule")), message))
    return settings_from(document.source, file.model_dump()), findings


def _without(table: Any, paths: set[tuple[str | int, ...]]) -> Any:
    if () in paths:
        return {}
    table = copy.deepcopy(table)
    for path in sorted(paths, reverse=True):
        del (table[path[0]] if len(path) == 2 else table)[path[-1]]
    return table
