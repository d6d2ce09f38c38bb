"""The providers and corpora that a manifest can name: the built-in ones, with a providers file laid over them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import ValidationError

from provlsp.core.findings import Finding
from provlsp.core.jsondoc import parse_json
from provlsp.core.text import TextFile
from provlsp.core.wording import quoted
from provlsp.refs.catalog import INVALID_PROVIDER
from provlsp.refs.faults import Fault, Path, placed, schema_faults
from provlsp.refs.models import REMARK, Corpus, FieldSpec, Provider
from provlsp.refs.providers import builtin, jsregex, templates
from provlsp.refs.providers.fields import selector_error
from provlsp.refs.providers.jsonpath import is_path

_PATTERN_KEYS = {"regex", "group", "flags", "all", "longest"}
_KEYS_BY_MODE = {
    "json": {"path", "array", "where", "value", "keys"},
    "html": {"selector", *_PATTERN_KEYS},
    "text": _PATTERN_KEYS,
}


class Registry:
    """`broken` names definitions with an error. `complete` is false if the file may define more than could be read."""

    def __init__(self, definitions: Mapping[str, Provider | Corpus], *, complete: bool = True) -> None:
        self.providers = {name: each for name, each in definitions.items() if isinstance(each, Provider)}
        self.corpora = {name: each for name, each in definitions.items() if isinstance(each, Corpus)}
        self.complete = complete
        self.own: set[str] = set()
        self.broken: set[str] = set()
        self.findings: list[Finding] = []


def model_of(definition: Any) -> type[Provider | Corpus]:
    keys = set(definition) if isinstance(definition, dict) else set()
    return Corpus if keys & {"array", "id", "text"} and not keys & {"mode", "extract"} else Provider


@cache
def built_in() -> Registry:
    return Registry({name: model_of(each).model_validate(each) for name, each in builtin.DEFINITIONS.items()})


def parse_providers(source: TextFile) -> Registry:
    """For `source.derive`."""
    document = source.derive(parse_json)
    findings = list(document.syntax_findings())
    given = document.value if isinstance(document.value, dict) else {}
    if given is not document.value and not findings:
        message = "A providers file is an object that maps each name to its definition. Write it as one."
        findings.append(INVALID_PROVIDER.at(document.locate(), message))
    definitions: dict[str, Provider | Corpus] = {**built_in().providers, **built_in().corpora}
    own = [name for name in given if isinstance(given[name], dict) or not REMARK.match(name)]
    for name in own:
        definition, faults = read_definition(model_of(given[name]), given[name])
        findings += placed(faults, document, [name], None)
        definitions.pop(name, None)
        if definition and not faults and document.is_whole([name]):
            definitions[name] = definition
    registry = Registry(definitions, complete=given is document.value and not document.problems)
    registry.own, registry.broken, registry.findings = set(own), set(own) - definitions.keys(), findings
    return registry


def read_definition(model: type[Provider | Corpus], raw: Any) -> tuple[Provider | Corpus | None, list[Fault]]:
    try:
        definition = model.model_validate(raw)
    except ValidationError as error:
        return None, schema_faults(INVALID_PROVIDER, error, model, raw)
    problems = corpus_problems(definition) if isinstance(definition, Corpus) else _provider_problems(definition, raw)
    return definition, [Fault(INVALID_PROVIDER, path, message) for path, message in problems]


def corpus_problems(corpus: Corpus) -> Iterator[tuple[Path, str]]:
    yield from _url_problems(corpus.url)
    for key in ("array", "id", "text"):
        if not is_path(getattr(corpus, key)):
            yield (key,), path_complaint(getattr(corpus, key))


def path_complaint(path: str) -> str:
    return f"{quoted(path)} is not a path. Write one like data.items[0].title."


def _url_problems(url: str) -> Iterator[tuple[Path, str]]:
    if not url.lower().startswith(("http://", "https://", "{")):
        yield ("url",), "Only URLs that start with http:// or https:// are fetched. Write the whole URL."
    elif unknown := templates.unknown_filter(url):
        yield ("url",), f'"|{unknown}" is not known. Write {{name}}, or {{name|url}} for a percent-encoded value.'


def _provider_problems(provider: Provider, raw: Any) -> Iterator[tuple[Path, str]]:
    yield from _url_problems(provider.url)
    names = set()
    for index, spec in enumerate(provider.extract):
        if spec.name in names:
            yield ("extract", index, "as"), f"The field {quoted(spec.name)} is defined twice. Rename or remove one."
        names.add(spec.name)
        for key, value in raw["extract"][index].items():
            if key not in ("as", *_KEYS_BY_MODE[provider.mode]) and value is not None and not REMARK.match(key):
                message = f'"{key}" does nothing in the mode {provider.mode}. Remove it, or change the mode.'
                yield ("extract", index, key), message
        for key, message in _spec_problems(spec):
            yield ("extract", index, key), message


def _spec_problems(spec: FieldSpec) -> Iterator[tuple[str, str]]:
    for key in ("path", "array", "value"):
        path = getattr(spec, key) or ""
        if not is_path(templates.fill(path, dict.fromkeys(templates.placeholders(path), "0"))):
            yield key, path_complaint(path)
    if spec.selector and not templates.placeholders(spec.selector) and (error := selector_error(spec.selector)):
        yield "selector", error
    if spec.regex and not templates.is_placeholder(spec.regex):
        samples = dict.fromkeys(templates.placeholders(spec.regex, pattern=True), "x")
        try:
            jsregex.check_group(templates.fill_pattern(spec.regex, samples), spec.flags, spec.group)
        except jsregex.PatternError as problem:
            yield "regex", f"The pattern {problem}."
