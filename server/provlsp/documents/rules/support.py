"""Does the source back the statement?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from provlsp.core.findings import Finding, Rule
from provlsp.core.settings import Settings
from provlsp.documents.model.assessment import Assessment
from provlsp.documents.model.store import Store
from provlsp.documents.rules.remembering import Sources, each_once
from provlsp.prose.model import Citation
from provlsp.support.result import Support
from provlsp.support.source_text import SourceText
from provlsp.support.weighing import weigh

RULES: tuple[Rule, ...] = ()


def supports(path: str, cited: Sequence[tuple[Citation, Sources]], store: Store, settings: Settings) -> list[Support]:
    def weighed(statement: str, sources: Sources) -> Support:
        texts = [
            store.text(each.digest).derive(
                SourceText, each.stored.title if each.stored else "", each.obstacle.message if each.obstacle else ""
            )
            for each in sources
            if each.digest
        ]
        return weigh(statement, texts, next((f"{each.name} was not read" for each in sources if not each.digest), ""))

    return each_once(path, "support", [(citation.statement.text, sources) for citation, sources in cited], weighed)


def support_findings(assessment: Assessment, store: Store) -> Iterator[Finding]:
    yield from ()
