"""Having a model judge a document's statements, and keeping what it says."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from contextlib import suppress

from provlsp.core.wording import counted
from provlsp.documents.model.assessment import Assessment
from provlsp.documents.model.judgements import JUDGEMENTS, Judged, judged, keep, key_of, read_judged
from provlsp.documents.model.records import Damage
from provlsp.documents.model.store import DiskStore, Store
from provlsp.sources.reader import FetchFailure, Limits, SourceReader
from provlsp.support.models.base import Model, ModelError
from provlsp.support.models.endpoint import URL, Endpoint
from provlsp.support.models.local import DEFAULT, LocalModel
from provlsp.support.result import Question

_AT_ONCE = 8
# A chat model on a laptop takes its time.
_PATIENT = Limits(read_timeout=300, deadline=600)


def model_for(name: str | None) -> Model:
    """`name` is one on Hugging Face or a folder's absolute path. An endpoint takes the place of the default alone."""
    return Endpoint(os.environ, _post) if name is None and os.environ.get(URL) else LocalModel(name or DEFAULT)


async def _post(url: str, headers: Mapping[str, str], content: bytes) -> bytes:
    # The user named this address outside any workspace, so it may be private.
    async with SourceReader(allow_private_network=True, browser=False, limits=_PATIENT) as reader:
        outcome = await reader.post(url, headers, content)
    if isinstance(outcome, FetchFailure):
        raise ModelError(f"the endpoint in {URL} failed: {outcome.message}")
    return outcome.body


async def judge_statements(
    assessment: Assessment, store: Store, model: Model, progress: Callable[[int, int, str], None]
) -> str:
    """What the model has not judged yet. Returns what was left unchecked and why, if anything was."""
    questions = {each.support.question: None for each in assessment.citations if each.support.question}
    # Those of one length go together, since a model pads each to the longest.
    due = sorted((each for each in questions if _is_due(store, each, model)), key=lambda each: sum(map(len, each)))
    path = assessment.document.file.path
    document = os.path.relpath(path, store.root).replace(os.sep, "/") if isinstance(store, DiskStore) else ""
    for done in range(0, len(due), _AT_ONCE):
        progress(done, len(due), f"Weighing statements with {model.name}")
        try:
            judgements = await model.judge(batch := due[done : done + _AT_ONCE])
        except ModelError as error:
            return f"{counted(len(due) - done, 'statement')} against the model, because {error}"
        for question, judgement in zip(batch, judgements, strict=True):
            keep(store, question, judgement, document)
        progress(done + len(batch), len(due), f"Weighing statements with {model.name}")
    # A source that is not at hand asks no question, and that is no cause to forget its answers.
    is_away = any(each.stored and each.stored.digest and not each.digest for each in assessment.sources.values())
    if isinstance(store, DiskStore) and not is_away:
        _forget_others(store, document, set(map(key_of, questions)))
    return ""


def _is_due(store: Store, question: Question, model: Model) -> bool:
    found = judged(store, question)
    if isinstance(found, Damage):
        return not found.is_newer
    return (found is None or found.judgement.model != model.name) and model.reads(question)


def _forget_others(store: DiskStore, document: str, keys: set[str]) -> None:
    for each in list(store.records(JUDGEMENTS, read_judged)):
        if isinstance(each, Judged) and each.document == document and each.key not in keys:
            with suppress(OSError):
                os.unlink(store.path(JUDGEMENTS, each.key))
