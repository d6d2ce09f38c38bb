"""One revision's documents, taken together: a sentence may move from any to any other."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property

from provlsp.core.files import is_within
from provlsp.core.gate import Tree
from provlsp.core.text import Location
from provlsp.documents.model.store import DiskStore
from provlsp.documents.model.stored import Stored, key_of
from provlsp.documents.project import DocumentProject
from provlsp.prose.loose import Sentence, sentences_in, text_of
from provlsp.prose.model import Citation, Document, Source


def keys_of(sources: Iterable[Source]) -> frozenset[str]:
    return frozenset(key_of(source) or source.id for source in sources)


def has_address(source: Source) -> bool:
    return bool(source.url or source.doi or source.arxiv or source.pmid)


def fragments_of(citation: Citation) -> dict[str | None, str]:
    return {key_of(each): each.fragment for marker in citation.markers for each in marker.sources if each.fragment}


def check_of(citation: Citation) -> Hashable:
    """Equal for two citations that claim the same and are checked alike."""
    quotations = tuple((each.text, each.sure, keys_of(each.sources)) for each in citation.quotations)
    return citation.statement.text, keys_of(citation.sources), quotations, frozenset(fragments_of(citation).items())


class Revision:
    """`unchecked` are the files outside its documents in which to look for a sentence."""

    def __init__(self, tree: Tree, top: str, unchecked: Sequence[str] = ()) -> None:
        self.tree, self._top, self._unchecked = tree, top, unchecked
        read = ((project, project.document(tree.files)) for project in tree.of(DocumentProject))
        self.documents = {project: document for project, document in read if isinstance(document, Document)}

    @cached_property
    def citations(self) -> list[Citation]:
        """One in a chapter that two documents include stands once."""
        every = (each for document in self.documents.values() for each in document.citations if each.markers)
        places = {(each.location.source.path, each.location.start): each for each in every}
        return [each for (path, _), each in places.items() if is_within(path, self._top)]

    def uncited(self) -> Iterator[Sentence]:
        """From the files' own text, so that a claim is also seen in a code block or in HTML."""
        cited: dict[str, list[Location]] = {}
        for citation in self.citations:
            cited.setdefault(citation.location.source.path, []).append(citation.location)
        own = (path for each in self.documents.values() for path in each.paths if not _is_bibliography(path))
        for path in dict.fromkeys((*own, *self._unchecked)):
            if file := text_of(self.tree.files, path):
                yield from sentences_in(file, cited.get(path, ()))

    def stored(self, source: Source) -> Iterator[Stored]:
        """What its stores hold. It is only ever held against a change."""
        for store in self._stores:
            if isinstance(found := store.reading(key_of(source) or ""), Stored):
                yield found

    @cached_property
    def _stores(self) -> list[DiskStore]:
        return [DiskStore(self.tree.files, root) for root in sorted({project.root for project in self.documents})]


def _is_bibliography(path: str) -> bool:
    return os.path.splitext(path)[1].lower() in (".bib", ".bibtex", ".bbl", ".json")
