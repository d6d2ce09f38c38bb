"""The corpus that a command line names."""

from __future__ import annotations

import os
from collections.abc import Mapping

from provlsp.core.errors import UserError
from provlsp.core.files import Files
from provlsp.core.jsondoc import error_at, parse_json
from provlsp.core.text import TextFile
from provlsp.core.wording import listed, quoted
from provlsp.refs.layout import PROVIDERS
from provlsp.refs.manifest.entries import DEFAULT_PROFILE
from provlsp.refs.models import Corpus
from provlsp.refs.providers.registry import built_in, parse_providers, read_definition
from provlsp.refs.providers.requests import CorpusRequest, given_values, locator_keys, web_url
from provlsp.refs.providers.templates import LocatorError


def chosen_corpus(files: Files, choice: str, providers: str | None, locator: Mapping[str, str]) -> CorpusRequest:
    """`choice` is a name, or the path of a file that holds one definition."""
    if choice.lower().endswith(".json") or os.path.isfile(choice):
        corpus = _from_file(files.require(os.path.abspath(choice)))
    else:
        corpus = _by_name(files, choice, providers)
    values = given_values(dict(locator))
    if missing := [f"{key}=VALUE" for key in locator_keys(corpus) if key not in values]:
        raise UserError(f"The corpus needs {listed(missing)}. Add that to the command.")
    try:
        return CorpusRequest(choice, corpus, web_url(corpus.url, values), corpus.profile or DEFAULT_PROFILE)
    except LocatorError as error:
        raise UserError(str(error)) from error


def _from_file(source: TextFile) -> Corpus:
    document = source.derive(parse_json)
    corpus, faults = read_definition(Corpus, document.require())
    if faults or not isinstance(corpus, Corpus):
        finding = faults[0].finding(document, ())
        raise error_at(finding.location, finding.message)
    return corpus


def _by_name(files: Files, name: str, providers: str | None) -> Corpus:
    path = os.path.abspath(providers or PROVIDERS)
    registry = files.require(path).derive(parse_providers) if providers or os.path.lexists(path) else built_in()
    if name in registry.broken or not registry.complete:
        raise error_at(registry.findings[0].location, registry.findings[0].message)
    if name not in registry.corpora:
        raise UserError(f"There is no corpus {quoted(name)}. Use {listed([*registry.corpora, 'a .json file'], 'or')}.")
    return registry.corpora[name]
