"""The results of a re-fetch as JSON and as Markdown for a gate record."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from provlsp import __version__
from provlsp.core.escape import for_markdown, markdown_link
from provlsp.core.files import shown
from provlsp.library.actions.refetch import OUTCOMES, Refetched, totals
from provlsp.match.result import Piece, diff_pieces

LIMITS = (
    "Finding an excerpt does not show that it supports the statement. The outcomes blocked, unreachable and "
    "not-checkable say nothing about the excerpt."
)


def worst_first(results: Sequence[Refetched]) -> list[Refetched]:
    return sorted(results, key=lambda result: OUTCOMES.index(result.outcome))


def word_diff(result: Refetched) -> list[Piece]:
    receipt, comparison = result.target.receipt, result.comparison
    return diff_pieces(receipt.excerpt, comparison) if receipt and comparison and result.outcome == "changed" else []


def as_json(results: Sequence[Refetched], seed: int | None) -> dict[str, Any]:
    counts = Counter(result.outcome for result in results)
    summary = {name: counts[name] for name in OUTCOMES}
    return {"version": 1, "seed": seed, "claims": [_claim(result) for result in results], "summary": summary}


def _claim(result: Refetched) -> dict[str, Any]:
    target, comparison = result.target, result.comparison
    return {
        "id": target.id,
        "ledger": shown(target.ledger),
        "url": target.url,
        "final_url": result.final_url,
        "fetched_at": result.fetched_at,
        "route": result.how and result.how.via,
        "outcome": result.outcome,
        "detail": result.detail,
        "rung": comparison and comparison.rung,
        "run": comparison and comparison.run,
        "ratio": comparison and comparison.ratio,
        "nearest": comparison and comparison.nearest,
        "page": result.page,
        "differences": [
            {"op": each.op, "excerpt": each.expected, "page": each.source}
            for each in (comparison.differences if comparison and result.outcome == "changed" else ())
        ],
        "retraction": (result.how and result.how.retraction) or None,
        "notes": result.notes,
        "dependents": target.dependents,
    }


def as_markdown(results: Sequence[Refetched], seed: int | None) -> str:
    scope = "" if seed is None else f" Review sample with seed {seed}."
    lines = [
        "## Re-fetch",
        "",
        f"{totals(results)}{scope} Run by provlsp {__version__}.",
        "",
        "| Claim | Outcome | Rung | Run | Ratio | Fetched | URL |",
        "| --- | --- | --- | ---: | ---: | --- | --- |",
    ]
    for result in worst_first(results):
        found = result.comparison
        measures = [found.rung, str(found.run), f"{found.ratio:.2f}"] if found else ["", "", ""]
        outcome = result.outcome if result.outcome == "found" else f"**{result.outcome}**"
        cells = [
            for_markdown(result.target.id),
            outcome,
            *measures,
            result.fetched_at or "",
            markdown_link(result.target.url),
        ]
        lines.append(f"| {' | '.join(cells)} |")
    for result in worst_first(results):
        if result.outcome != "found" or result.notes:
            lines += ["", f"### {for_markdown(result.target.id)}: {result.outcome}", "", *_details(result)]
    return "\n".join([*lines, "", LIMITS, ""])


def _details(result: Refetched) -> list[str]:
    facts = [for_markdown(text[:1].upper() + text[1:]) + "." for text in (result.detail, *result.notes)]
    if pieces := word_diff(result):
        marked = " ".join(
            {"equal": "{}", "delete": "~~{}~~", "insert": "**{}**"}[op].format(for_markdown(text))
            for op, text in pieces
            if text.strip()
        )
        facts.append(f"Difference (~~excerpt only~~, **page only**): {marked}")
    if result.outcome != "found":
        facts.append(f"Dependents affected: {for_markdown(result.target.dependents or 'none')}")
    return [f"- {fact}" for fact in facts]
