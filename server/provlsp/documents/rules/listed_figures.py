"""A document that only lists its sources: is each of its figures in any of them?"""

from __future__ import annotations

from collections.abc import Iterator

from provlsp.core.findings import Finding
from provlsp.core.wording import counted
from provlsp.documents.model.assessment import Assessment
from provlsp.documents.model.store import Store
from provlsp.documents.rules.remembering import each_once
from provlsp.prose.blocks import Block, Body
from provlsp.support.catalog import FIGURE_NOT_IN_SOURCE
from provlsp.support.figures.amounts import Amount
from provlsp.support.figures.anywhere import is_among, stated, values_in
from provlsp.support.result import Span


def listed_figures(assessment: Assessment, store: Store) -> Iterator[Finding]:
    """Silent unless every source was read whole: one that was not may hold any figure."""
    document, sources = assessment.document, list(assessment.sources.values())
    if not sources or not all(each.digest and not each.obstacle for each in sources):
        return
    values = each_once(
        document.file.path,
        "values",
        [(None, (each,)) for each in sources],
        lambda _, own: values_in(store.text(own[0].digest).text),
    )
    where = "its source" if len(sources) == 1 else f"any of its {counted(len(sources), 'source')}"
    for block in filter(_is_prose, document.blocks):
        for span, amounts in block.body.derive(_stated):
            if not all(any(is_among(amount, own) for own in values) for amount in amounts):
                figure = block.body.text[slice(*span)]
                message = f"{figure} is not in {where}. Correct it, or cite where it comes from."
                yield FIGURE_NOT_IN_SOURCE.at(block.words.locate(*span), message, figure)


def _is_prose(block: Block) -> bool:
    """A block with a link is one of the list: the document has no citations."""
    has_address = any(mark.kind == "link" for mark in block.body.marks) or "doi" in block.body.text.lower()
    return block.kind in ("paragraph", "item", "row") and not has_address


def _stated(body: Body) -> list[tuple[Span, list[Amount]]]:
    return stated(body.text)
