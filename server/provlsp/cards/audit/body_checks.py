"""Whether a card's cached body can be trusted at all."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from provlsp.cards.audit.bodies import Body
from provlsp.cards.model.config import Thresholds
from provlsp.cards.model.models import LogEntry
from provlsp.cards.model.records import Card
from provlsp.core.wording import clipped, counted, listed, quoted
from provlsp.page.challenge import count_words

BOT_CHECK = "bot_check_or_captcha_detected"
WORD_COUNT = "extraction_suspect_word_count_mismatch"
IDENTITY = "source_identity_mismatch"


class Severity(NamedTuple):
    """`reasons` are in the report's terse form; `explanation` says the same in a sentence."""

    name: str
    reasons: list[str]
    explanation: str

    def as_json(self) -> dict[str, object]:
        return {"severity": self.name, "reasons": self.reasons}


def word_cap(limits: Thresholds) -> int:
    """Where counting a body's words may stop. It moves in large steps, so tuning a threshold seldom rereads bodies."""
    highest = max(limits.max_body_words_with_marker, limits.max_prose_words_no_marker, limits.max_source_words)
    return max(512, 1 << int(highest).bit_length())


def detect(card: Card, fetch: LogEntry, body: Body, limits: Thresholds) -> list[Severity]:
    """In the order of the report."""
    found = (_word_count(card, body, limits), _bot_check(fetch, body, limits), _identity(card, body, limits))
    return [severity for severity in found if severity]


def _word_count(card: Card, body: Body, limits: Thresholds) -> Severity | None:
    if body.words > limits.max_source_words:
        return None
    own = card.fields
    words = count_words(
        " ".join([own.title, own.asserts, *own.key_points, *own.limitations, own.scope or "", own.not_ or ""])
    )
    ratio = words / body.words if body.words else float("inf")
    if words < limits.min_extracted_words or ratio < limits.min_ratio:
        return None
    reasons = [f"body_words={body.words}", f"extracted_words={words}", f"ratio={round(ratio, 1):.10g}"]
    explanation = f"The card has {counted(words, 'word')}, but its cached body only {body.words:,}."
    return Severity(WORD_COUNT, reasons, explanation)


def _bot_check(fetch: LogEntry, body: Body, limits: Thresholds) -> Severity | None:
    signs = list(_bot_signs(fetch, body, limits))
    if not signs:
        return None
    explanation = f"The cached body looks like a bot check: {listed(dict.fromkeys(wording for _, wording in signs))}."
    return Severity(BOT_CHECK, [reason for reason, _ in signs], explanation)


def _bot_signs(fetch: LogEntry, body: Body, limits: Thresholds) -> Iterator[tuple[str, str]]:
    size = body.size if fetch.byte_count is None else fetch.byte_count
    words, duration = counted(body.words, "word"), fetch.fetch_duration_ms
    if body.words <= limits.max_body_words_with_marker:
        for key in body.markers:
            yield f"marker:{key}", f"it has a challenge marker ({', '.join(body.markers)}) in a page of {words}"
    if 0 < size <= limits.max_bytes_for_script_density and body.script_size / size >= limits.min_script_density_ratio:
        share = body.script_size / size
        yield (
            f"script_density_over_50_in_small_body (bytes={size}, script_ratio={round(share, 2):g})",
            f"{min(share, 1):.0%} of its {size:,} bytes are script",
        )
    if body.script_size and body.words <= limits.max_prose_words_no_marker:
        yield (
            f"no_prose_after_scripts (prose_words={body.words}, script_bytes={body.script_size})",
            f"it has only {words} beside its scripts and styles",
        )
    # An API's answer is small and fast by nature.
    is_fast = duration is not None and duration <= limits.max_response_time_ms
    if body.is_html and is_fast and size <= limits.max_bytes_for_fast_response:
        yield (
            f"fast_response_with_small_body (duration_ms={duration:g}, bytes={size})",
            f"its {size:,} bytes came in {duration:g} ms",
        )


def _identity(card: Card, body: Body, limits: Thresholds) -> Severity | None:
    own, fetched = card.title_keywords, body.title_keywords
    if not own or not fetched:
        return None
    overlap = len(own & fetched) / len(own)
    if overlap >= limits.min_overlap_threshold:
        return None
    reasons = [
        f"overlap_score={round(overlap, 2):g}",
        f"threshold={limits.min_overlap_threshold:g}",
        f"card_title_tokens={len(own)}",
        f"fetched_title_tokens={len(fetched)}",
        f'fetched_title="{clipped(body.title, 200)}"',
    ]
    explanation = (
        f"The cached page is titled {quoted(body.title)}, which has {len(own & fetched)} of this title's "
        f"{counted(len(own), 'keyword')}."
    )
    return Severity(IDENTITY, reasons, explanation)
