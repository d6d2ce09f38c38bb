"""What a hover says of a scholarly source."""

from __future__ import annotations

from provlsp.core.escape import for_markdown, markdown_link
from provlsp.core.wording import listed
from provlsp.sources.scholarly.judging import Verdict
from provlsp.sources.scholarly.names import family_name
from provlsp.sources.scholarly.works import SERVICE_NAMES, Work

_STANDING = {"retracted": "Retracted", "questioned": "In doubt", "reinstated": "Reinstated"}


def standing_of_paper(verdict: Verdict) -> str:
    """A plain sentence, or nothing if no record was found."""
    if label := _STANDING.get(verdict.standing.state):
        return f"{label}: {'; '.join(verdict.standing.reasons)}."
    return f"No retraction was known on {verdict.fetched_at[:10]}." if verdict.work else ""


def about_paper(verdict: Verdict) -> list[str]:
    """Paragraphs of Markdown: the record, its standing, and how the entry compares."""
    work, paragraphs = verdict.work, []
    if work and work.title:
        paragraphs += [f"**{for_markdown(work.full_title)}**", _byline(work)]
    standing = for_markdown(standing_of_paper(verdict))
    is_alarming = verdict.standing.state in ("retracted", "questioned")
    paragraphs.append(f"**{standing.replace(':', '**:', 1)}" if is_alarming else standing)
    if verdict.not_found or verdict.unchecked:
        paragraphs.append(f"Not confirmed: {for_markdown(verdict.not_found or verdict.unchecked)}.")
    elif verdict.differences:
        fields = (each.field.replace("doi", "DOI") for each in verdict.differences)
        paragraphs.append(f"The entry differs from the record in its {listed(fields)}.")
    else:
        paragraphs.append(f"Confirmed by {SERVICE_NAMES[work.service if work else 'doi']}.")
    return [each for each in paragraphs if each]


def _byline(work: Work) -> str:
    names = [family_name(each) for each in work.authors[:4]]
    authors = f"{names[0]} et al." if len(names) > 3 else listed(names)
    parts = [for_markdown(str(each)) for each in (authors, *work.venues[:1], *work.years[:1]) if each]
    return " · ".join([*parts, *([markdown_link(f"https://doi.org/{work.doi}")] if work.doi else [])])
