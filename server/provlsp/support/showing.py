"""An estimate for a person to decide on: in a hover, and as evidence for the report."""

from collections.abc import Sequence

from provlsp.core.escape import for_markdown
from provlsp.core.evidence import Estimate, Estimated, Evidence
from provlsp.support.result import Passage, Support

#: The passages that are shown.
SHOWN = 3


def in_markdown(support: Support, passages: Sequence[Passage]) -> list[str]:
    """Paragraphs: the estimate, its doubts, and these passages with the statement's words in bold."""
    doubts = " ".join([*(figure.message for figure in support.figures), support.doubts]).strip()
    estimate = f"*{for_markdown(support.estimate)}* {for_markdown(doubts)}".rstrip()
    return [estimate, *(f"> {_marked(passage)}" for passage in passages[:SHOWN])]


def _marked(passage: Passage) -> str:
    parts = []
    for piece, is_marked in passage.pieces():
        # Escaping strips the spaces between the pieces.
        plain = " " * piece[0].isspace() + for_markdown(piece) + " " * piece[-1].isspace()
        parts.append(f"**{plain}**" if is_marked else plain)
    return "".join(parts)


def with_estimate(item: Evidence, support: Support, captions: Sequence[str]) -> Estimated:
    """`captions` name the sources that it was weighed against. The item's own verdict stays as it is."""
    facts = [*item.facts, ("Support", support.explanation)]
    estimated = Estimated(*item._replace(facts=facts))
    passages = [(captions[passage.source], passage.pieces()) for passage in support.passages[:SHOWN]]
    reason = "" if support.score is None else support.reason
    estimated.estimate = Estimate(support.verdict, support.score, support.estimate, support.missing, passages, reason)
    return estimated
