"""Taking out of a store the catalogues' answers about an entry's earlier wordings."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress

from provlsp.core.files import Files
from provlsp.core.writing import locked
from provlsp.documents.actions.pruning import every_document
from provlsp.documents.layout import WORKS
from provlsp.documents.model.papers import Answers, entry_key, read_answers, reference_of, stored_answers
from provlsp.documents.model.store import DiskStore
from provlsp.prose.model import Document, Source


def drop_superseded(root: str, documents: Iterable[Document]) -> None:
    """`documents` were just verified. A record that none of theirs replaces stays, and so does one that is in use."""
    with locked(root):
        store = DiskStore(Files(), root)
        used = _answers_for(documents, store)
        # An attempt that failed replaces nothing.
        whole = [(source, answers) for source, answers in used if not answers.lookup.failures]
        entries = {entry_key(source) for source, _ in whole} - {""}
        works = {each for _, answers in whole for each in _identifiers(answers)}
        superseded = {
            each.key
            for each in store.records(WORKS, read_answers)
            if isinstance(each, Answers) and (each.key.partition(" ")[0] in entries or works & _identifiers(each))
        } - {answers.key for _, answers in used}
        if superseded and (others := every_document(store)) is not None:
            for key in superseded - {answers.key for _, answers in _answers_for(others, store)}:
                with suppress(OSError):
                    os.unlink(store.path(WORKS, key))


def _answers_for(documents: Iterable[Document], store: DiskStore) -> list[tuple[Source, Answers]]:
    sources = [(source, reference_of(source)) for document in documents for source in document.sources]
    found = [(source, stored_answers(source, reference, store)) for source, reference in sources if reference]
    return [(source, answers) for source, answers in found if isinstance(answers, Answers)]


def _identifiers(answers: Answers) -> set[str]:
    return {each for work in answers.lookup.works for each in work.identifiers}
