"""A provider or corpus with a locator filled in: all that decides which text is retrieved."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from provlsp.core.escape import is_web_url
from provlsp.core.wording import quoted
from provlsp.refs.models import Corpus, FieldSpec, Locator, Provider
from provlsp.refs.providers import jsregex
from provlsp.refs.providers.builtin import LATER_FIELDS
from provlsp.refs.providers.fields import selector_error
from provlsp.refs.providers.jsonpath import is_path
from provlsp.refs.providers.registry import path_complaint
from provlsp.refs.providers.templates import LocatorError, as_text, fill, fill_pattern, fill_url, placeholders


class Request(NamedTuple):
    name: str
    provider: Provider
    url: str
    specs: tuple[FieldSpec, ...]

    @property
    def fingerprint(self) -> str:
        return self._fingerprint(without=[])

    @property
    def fingerprints(self) -> tuple[str, str]:
        """With that which it had before its provider gained fields."""
        return self.fingerprint, self._fingerprint(without=LATER_FIELDS.get(self.name, []))

    def _fingerprint(self, without: list[dict[str, Any]]) -> str:
        specs = [spec.model_dump(by_alias=True, exclude_defaults=True) for spec in self.specs]
        kept = [spec for spec in specs if spec not in without]
        return _digest([self.url, self.provider.mode, self.provider.headers or {}, kept])


class CorpusRequest(NamedTuple):
    """`name` is the corpus's name, or the URL template of one that has none."""

    name: str
    corpus: Corpus
    url: str
    profile: str

    @property
    def fingerprint(self) -> str:
        return _digest([self.url, self.corpus.array, self.corpus.id, self.corpus.text, self.profile])


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def locator_keys(definition: Provider | Corpus) -> list[str]:
    keys = list(_keys_in(definition.url))
    for spec in definition.extract if isinstance(definition, Provider) else ():
        for template in (spec.path, spec.array, spec.value, spec.selector, *(spec.where or {}).values()):
            keys += _keys_in(template) if isinstance(template, str) else ()
        keys += _keys_in(spec.regex, pattern=True) if spec.regex else ()
    return list(dict.fromkeys(keys))


@lru_cache(maxsize=1024)
def _keys_in(template: str, *, pattern: bool = False) -> tuple[str, ...]:
    return tuple(placeholders(template, pattern=pattern))


def given_values(locator: Locator | None) -> dict[str, str]:
    """A blank is no value: in a URL it would ask for something else."""
    texts = {key: as_text(value) for key, value in (locator or {}).items() if value is not None}
    return {key: text for key, text in texts.items() if text.strip()}


def with_defaults(definition: Provider | Corpus, values: Mapping[str, str]) -> dict[str, str]:
    defaults = definition.defaults if isinstance(definition, Provider) else {}
    return {key: as_text(value) for key, value in defaults.items()} | dict(values)


def provider_request(name: str, provider: Provider, values: Mapping[str, str]) -> Request:
    """`values` has every key. Raises `LocatorError`."""
    return Request(name, provider, web_url(provider.url, values), tuple(_filled(s, values) for s in provider.extract))


def web_url(template: str, values: Mapping[str, str]) -> str:
    url = fill_url(template, values).strip()
    if not is_web_url(url.replace(" ", "%20")):
        message = f"{quoted(url)} is not a web address. Only URLs that start with http:// or https:// are fetched."
        raise LocatorError(_blamed(template), message)
    return url


def _blamed(template: str, *, pattern: bool = False) -> str:
    return next(iter(_keys_in(template, pattern=pattern)), "")


def _filled(spec: FieldSpec, values: Mapping[str, str]) -> FieldSpec:
    changes: dict[str, Any] = {}
    for key in ("path", "array", "value"):
        if (template := getattr(spec, key)) and _keys_in(template):
            changes[key] = fill(template, values)
            if not is_path(changes[key]):
                raise LocatorError(_blamed(template), path_complaint(changes[key]))
    if spec.where:
        changes["where"] = {path: fill(as_text(value), values) for path, value in spec.where.items()}
    if spec.selector and _keys_in(spec.selector):
        changes["selector"] = fill(spec.selector, values)
        if changes["selector"] and (error := selector_error(changes["selector"])):
            raise LocatorError(_blamed(spec.selector), error)
    if spec.regex and _keys_in(spec.regex, pattern=True):
        changes["regex"] = fill_pattern(spec.regex, values)
        try:
            if changes["regex"]:
                jsregex.check_group(changes["regex"], spec.flags, spec.group)
        except jsregex.PatternError as problem:
            raise LocatorError(_blamed(spec.regex, pattern=True), f"The pattern {problem}.") from problem
    return spec.model_copy(update=changes) if changes else spec
