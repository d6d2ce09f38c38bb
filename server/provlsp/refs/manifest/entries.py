"""One entry of a manifest: what is wrong with it, and what it asks to have fetched and compared."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from provlsp.core.wording import closest, listed, quoted
from provlsp.match.profiles import dropped, fold
from provlsp.refs import catalog
from provlsp.refs.faults import Fault, JsonRepair, Path, changing, schema_faults, unknown_name
from provlsp.refs.manifest.mojibake import find_damage
from provlsp.refs.models import Corpus, CrossCheck, Locator, Provider, Reference
from provlsp.refs.providers.registry import Registry, corpus_problems
from provlsp.refs.providers.requests import (
    CorpusRequest,
    Request,
    given_values,
    locator_keys,
    provider_request,
    web_url,
    with_defaults,
)
from provlsp.refs.providers.templates import LocatorError, same_resource

DEFAULT_PROFILE = "unicode"
_CHECK_KEYS = {"assert", "contains", "equals", "field", "profile", "crossCheck"}
_KINDS: tuple[Literal["equals", "contains"], ...] = ("equals", "contains")


class Expectation(NamedTuple):
    """One comparison that an assertion asks for. `path` leads to its expected text."""

    kind: Literal["equals", "contains"]
    field: str
    expected: str
    accept: str | None
    path: Path


@dataclass(frozen=True)
class Plan:
    reference: Reference
    profile: str
    request: Request
    expectations: tuple[Expectation, ...]
    second: Request | CorpusRequest | None

    @property
    def essential_fields(self) -> list[str]:
        """Without `text` the source does not have the item, whatever else it sends."""
        names = [spec.name for spec in self.request.specs if spec.name == "text"]
        return names + ([self.reference.cross_check.field] if self.reference.cross_check else [])


class Entry:
    """`plan` is None if a fault is an error. `raw` is the JSON value, which may be anything.

    `verdicts` is for what the rules make of it, and `places` for its text with the ranges found in that. Both outlive
    edits of the manifest's other entries.
    """

    def __init__(self, raw: Any, registry: Registry) -> None:
        self.raw = raw
        self.id = self.text("id")
        self.faults: list[Fault] = []
        self.plan: Plan | None = None
        self.verdicts: dict[str, Any] = {}
        self.places: tuple[str, dict[tuple[Path, bool], tuple[int, int]]] = "", {}
        self._registry = registry
        self._unread: set[str | int] = set()
        if reference := self._validated():
            self._make_plan(reference)
        if not repr(raw).isascii():  # spares most entries a walk
            self.faults += mojibake_faults(raw, ())

    def text(self, key: str) -> str:
        value = self.raw.get(key) if isinstance(self.raw, dict) else None
        return value if isinstance(value, str) and value.strip() else ""

    @property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.rule.severity == "error"]

    def _validated(self) -> Reference | None:
        """After a schema error, the entry without the keys at fault: the others are still worth checking."""
        try:
            return Reference.model_validate(self.raw)
        except ValidationError as error:
            self.faults += schema_faults(catalog.INVALID_REF, error, Reference, self.raw)
        if not self.text("source"):
            return None
        broken = {fault.path[0] for fault in self.faults if fault.path}
        self._unread = broken | {mend.value for fault in self.faults for mend in fault.mends if len(mend.path) == 1}
        try:
            return Reference.model_validate({k: v for k, v in self.raw.items() if k not in broken} | {"id": "?"})
        except ValidationError:
            return None

    def _make_plan(self, reference: Reference) -> None:
        provider = self._provider(reference.source, ("source",))
        profile = reference.profile or (provider and provider.profile) or DEFAULT_PROFILE
        expectations = tuple(self._expectations(reference, provider, profile))
        request = None
        if provider and "locator" not in self._unread:
            request = self._request(reference.source, provider, reference.locator, ("source",))
        second = None
        if check := reference.cross_check:
            if provider:
                self._check_field(check.field, ("crossCheck", "field"), reference.source, provider)
            second = self._second(check, reference, profile)
        if request and second and same_resource(request.url, second.url):
            message = f"The cross-check fetches {second.url}, as the reference does. Name an independent source."
            self.faults.append(Fault(catalog.SELF_CROSS_CHECK, ("crossCheck",), message, on_key=True))
        if request and not self.errors:
            self.plan = Plan(reference, profile, request, expectations, second)

    def _invalid(self, path: Path, message: str) -> None:
        self.faults.append(Fault(catalog.INVALID_REF, path, message))

    def _provider(self, name: str, path: Path) -> Provider | None:
        if name not in self._registry.providers:
            self._unknown("provider", name, path, self._registry.providers)
        return self._registry.providers.get(name)

    def _unknown(self, kind: str, name: str, path: Path, known: Mapping[str, object]) -> None:
        if name in self._registry.broken:
            message = f"The definition of {quoted(name)} in the providers file has an error. Mend it there."
            self.faults.append(Fault(catalog.UNKNOWN_PROVIDER, path, message))
            return
        remedy = f"Define it in providers.json beside the manifest, or use {listed(list(known)[:20], 'or')}."
        if not self._registry.complete:
            remedy = "If the providers file defines it, mend that file's error first."
        complaint = f"There is no {kind} {quoted(name)}."
        self.faults.append(unknown_name(catalog.UNKNOWN_PROVIDER, path, name, known, complaint, remedy))

    def _check_field(self, field: str, path: Path, name: str, provider: Provider) -> None:
        fields = [spec.name for spec in provider.extract]
        if field not in fields:
            fault = unknown_name(catalog.UNKNOWN_FIELD, path, field, fields, f"{name} has no field {quoted(field)}.")
            if not self._has(path):
                fault = fault._replace(path=path[:-1], message=f'{fault.message} Name it under "field".', mends=())
            self.faults.append(fault)

    def _has(self, path: Path) -> bool:
        parent = self.raw
        for step in path[:-1]:
            parent = parent[step]
        return parent.get(path[-1]) is not None

    def _expectations(self, reference: Reference, provider: Provider | None, profile: str) -> Iterator[Expectation]:
        given = reference.assertions
        if given == []:
            self._invalid(("assert",), "This list asserts nothing. Add an assertion, or remove the key.")
        for index, assertion in enumerate(given if isinstance(given, list) else [given] if given else []):
            base: Path = ("assert", index) if isinstance(given, list) else ("assert",)
            texts = {kind: str(getattr(assertion, kind)) for kind in _KINDS if getattr(assertion, kind) is not None}
            if not texts:
                self._invalid(base, 'This asserts nothing. Add "contains" or "equals".')
            if provider:
                self._check_field(assertion.field, (*base, "field"), reference.source, provider)
            for kind, text in texts.items():
                self._check_expected(text, (*base, kind), profile)
                yield Expectation(kind, assertion.field, text, assertion.accept, (*base, kind))

    def _check_expected(self, text: str, path: Path, profile: str) -> None:
        if not text.strip():
            self._invalid(path, "The expected text is blank. Fill it in.")
        elif not fold(text.replace("…", "").replace("...", ""), profile).strip():
            self._invalid(path, f"The profile {profile} keeps nothing of {quoted(text)}. Change the text or profile.")
        elif lost := dropped(text, profile):
            message = f"The profile {profile} does not compare {quoted(' '.join(lost))}. Choose one that does."
            self.faults.append(Fault(catalog.LOSSY_PROFILE, path, message))

    def _request(self, name: str, provider: Provider, locator: Locator | None, named_at: Path) -> Request | None:
        values = self._values(name, provider, locator, named_at, {})
        try:
            return None if values is None else provider_request(name, provider, values)
        except LocatorError as error:
            self._refuse(error, locator, named_at)
            return None

    def _refuse(self, error: LocatorError, locator: Locator | None, named_at: Path) -> None:
        self._invalid((*named_at[:-1], "locator", error.key) if error.key in (locator or {}) else named_at, str(error))

    def _values(
        self, name: str, definition: Provider | Corpus, locator: Locator | None, named_at: Path, base: Mapping[str, str]
    ) -> dict[str, str] | None:
        """The value of every placeholder, or None after reporting those that are lacking."""
        path, locator = (*named_at[:-1], "locator"), locator or {}
        keys = locator_keys(definition)
        values = with_defaults(definition, {**base, **given_values(locator)})
        missing = [key for key in keys if key not in values]
        absent = [key for key in keys if key not in locator]
        slips = {meant: key for key in locator if key not in keys and absent and (meant := closest(key, absent))}
        for meant, key in slips.items():
            rule = catalog.MISSING_LOCATOR if meant in missing else catalog.INVALID_REF
            message = f'{name} takes "{meant}", not {quoted(key)}. Did you mean "{meant}"?'
            self.faults.append(Fault(rule, (*path, key), message, True, changing((*path, key), meant, key=True)))
        # A spare key is harmless, unless it may stand for an optional one or for a check.
        if any(key not in slips for key in absent if key not in missing) or _CHECK_KEYS & locator.keys():
            self._check_unused(name, keys, [key for key in locator if key not in (*keys, *slips.values())], path)
        for key in missing:
            if key in locator:
                message = f'{name} needs a value for "{key}". Fill it in.'
                self.faults.append(Fault(catalog.MISSING_LOCATOR, (*path, key), message))
        if blanks := {key: "" for key in missing if key not in locator and key not in slips}:
            names = listed(f'"{key}"' for key in blanks)
            if self._has(path):
                where, mend = path, JsonRepair(f"Add {names}", "add", path, blanks)
            elif "locator" in (self.raw if len(path) == 1 else self.raw["crossCheck"]):
                where, mend = path, JsonRepair(f"Add {names}", "set", path, blanks)
            else:
                where, mend = named_at, JsonRepair(f"Add {names}", "add", path[:-1], {"locator": blanks})
            message = f"{name} needs {names} in the locator. Add {'it' if len(blanks) == 1 else 'them'}."
            self.faults.append(Fault(catalog.MISSING_LOCATOR, where, message, mends=(mend,)))
        return None if missing else values

    def _check_unused(self, name: str, keys: list[str], unused: list[str], path: Path) -> None:
        check = self.raw.get("crossCheck")
        if path == ("locator",) and isinstance(check, dict) and "corpus" in check:
            unused = [key for key in unused if key in _CHECK_KEYS]  # the corpus may take the others
        for key in unused:
            takes = listed(f'"{each}"' for each in keys) or "no value"
            message = f"{quoted(key)} does nothing in this locator: {name} takes {takes}. Correct or move it."
            self.faults.append(Fault(catalog.UNUSED_LOCATOR, (*path, key), message, on_key=True))

    def _second(self, check: CrossCheck, reference: Reference, profile: str) -> Request | CorpusRequest | None:
        path, other = ("crossCheck", check.via), "corpus" if check.via == "provider" else "provider"
        if getattr(check, other) is not None:
            self._invalid(("crossCheck", other), f'With "via": "{check.via}", "{other}" does nothing. Change either.')
        elif check.provider is not None:
            if provider := self._provider(check.provider, path):
                self._check_field(check.field, ("crossCheck", "field"), check.provider, provider)
                return self._request(check.provider, provider, check.locator, path)
        elif check.corpus is None:
            self._invalid(("crossCheck",), f'This cross-check lacks "{check.via}". Add it.')
        elif (corpus := self._corpus(check.corpus, path)) and "locator" not in self._unread:
            name = check.corpus if isinstance(check.corpus, str) else corpus.url
            values = self._values(name, corpus, check.locator, path, given_values(reference.locator))
            try:
                if values is not None:
                    return CorpusRequest(name, corpus, web_url(corpus.url, values), corpus.profile or profile)
            except LocatorError as error:
                self._refuse(error, check.locator, path)
        return None

    def _corpus(self, choice: str | Corpus, path: Path) -> Corpus | None:
        if isinstance(choice, str):
            if choice not in self._registry.corpora:
                self._unknown("corpus", choice, path, self._registry.corpora)
            return self._registry.corpora.get(choice)
        problems = list(corpus_problems(choice))
        for inner, message in problems:
            self._invalid((*path, *inner), message)
        return None if problems else choice


def mojibake_faults(value: Any, path: Path) -> Iterator[Fault]:
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from mojibake_faults(member, (*path, key))
    elif isinstance(value, str) and (damage := find_damage(value)):
        mends = (JsonRepair("Undo the encoding damage", "set", path, damage.repaired),) if damage.repaired else ()
        message = f"{quoted(damage.sample, 20)} looks like text read in the wrong encoding. Copy the text again."
        yield Fault(catalog.MOJIBAKE, path, message, mends=mends)
