"""What a retrieved text comes to. `verify`, `check` and `qa-records` all judge here, so they cannot disagree."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from provlsp.core.wording import clipped, counted, quoted
from provlsp.match import ladder
from provlsp.match.corpus import MAX_HITS, MIN_PROBE
from provlsp.match.fairness import misleading
from provlsp.match.prepared import SearchText
from provlsp.match.result import Comparison, diff_line, reaches
from provlsp.page.challenge import is_challenge_text
from provlsp.refs import catalog
from provlsp.refs.faults import Fault, JsonRepair, Path
from provlsp.refs.manifest.entries import Expectation
from provlsp.refs.providers.templates import as_text
from provlsp.refs.records.grades import differing_grades
from provlsp.refs.records.models import NO_SUCH_DOI, Agreement, AssertionResult, CrossCheckResult, Record, Status

# Their text is a title, and a book may well be called "Access Denied".
_CATALOGUES = ("crossref-doi", "openlibrary-search")
LAST_READING = "At the last reading"
_SAYS_NOTHING = "This says nothing about what the source holds."


class Verdict(NamedTuple):
    expectation: Expectation
    comparison: Comparison


class CrossVerdict(NamedTuple):
    """`reason` is a clause. `unrepeatable` marks a result that the record holds too little to judge again."""

    outcome: Agreement
    reason: str
    comparison: Comparison | None = None
    unrepeatable: bool = False


class Assessment(NamedTuple):
    """`faults` lie at the paths of the expectations, or at those of an entry's keys."""

    status: Status
    verdicts: Sequence[Verdict]
    cross: CrossVerdict | None
    error: str | None
    faults: Sequence[Fault]


@lru_cache(maxsize=16)
def _prepared(text: str, profile: str, from_markup: bool) -> SearchText:
    return SearchText(text, profile, from_markup=from_markup)


def assess(record: Record, expectations: Sequence[Expectation], profile: str) -> Assessment:
    """Judge the stored text afresh, whatever the record says of it."""
    now = _assess(record, record.retrieval_error, expectations, profile, lambda each: _verdict(record, each, profile))
    last = record.last_answer
    return _with_known(now, last, assess(last, expectations, profile)) if last else now


def assess_alone(record: Record) -> Assessment:
    """Judge a record by its own assertions, where no manifest is at hand."""
    results = {
        Expectation(each.kind, each.field, _expected_text(each), each.accept, ("assertions", index)): each
        for index, each in enumerate(record.assertions)
    }

    def judge(expectation: Expectation) -> Verdict:
        result = results[expectation]
        if result.expected is not None:
            return _verdict(record, expectation, record.profile)
        # verification-agent does not store the text of `equals`, so only its rung can be judged.
        passed = result.passed and reaches(result.verdict, "normalized" if result.kind == "equals" else "contains")
        return Verdict(expectation, Comparison(passed, result.verdict, result.run or 0, result.ratio or 0))

    now, last = _assess(record, record.error, list(results), record.profile, judge), record.last_answer
    return _with_known(now, last, assess_alone(last), ("lastRead",)) if last else now


def _with_known(now: Assessment, last: Record, then: Assessment, base: Path = ()) -> Assessment:
    """What did not hold at the last reading stands until the next. What held then counts for nothing."""
    judged = {each.expectation[:3] for each in now.verdicts}
    open_paths = {each.expectation.path for each in then.verdicts if each.expectation[:3] not in judged}
    if now.cross is None or now.cross.outcome == "unavailable":
        open_paths.add(("crossCheck",))
    known = [
        fault._replace(path=(*base, *fault.path), message=f"{LAST_READING}, {last.fetched_utc}: {fault.message}")
        for fault in then.faults
        if fault.rule is catalog.REF_MISMATCH and fault.path in open_paths
    ]
    return now._replace(faults=[*now.faults, *known])


def _expected_text(result: AssertionResult) -> str:
    return "" if result.expected is None else as_text(result.expected)


def _assess(
    record: Record,
    recorded_error: str | None,
    expectations: Sequence[Expectation],
    profile: str,
    judge: Callable[[Expectation], Verdict],
) -> Assessment:
    unusable = _unusable(record, "text") if "text" in record.fields else None
    if not any(map(record.text, record.fields)):
        unusable = "nothing was extracted"
    lacks = [unusable or _unusable(record, expectation.field) for expectation in expectations]
    verdicts = [judge(expectation) for expectation, lack in zip(expectations, lacks, strict=True) if not lack]
    # A miss that OCR or a damaged text layer may have caused is no verdict.
    lacks += [verdict.comparison.doubt for verdict in verdicts]
    verdicts = [verdict for verdict in verdicts if not verdict.comparison.doubt]
    cross = _cross_verdict(record, record.cross_check, profile) if record.cross_check and not unusable else None
    outcome = cross.outcome if cross else "agrees"
    outage = "the second source was not retrieved" if outcome == "unavailable" else None
    error = next(filter(None, [recorded_error, unusable, *lacks, outage]), None)
    status: Status
    # A text that is known to differ stays a mismatch whatever else went wrong: --allow-failed must not excuse it.
    if outcome == "disagrees" or not all(verdict.comparison.passed for verdict in verdicts):
        status = "MISMATCH"
    elif error:
        status = "FAILED"
    else:
        status = "VERIFIED" if verdicts and outcome == "agrees" else "RETRIEVED"
    faults = [*_faults(record, verdicts, cross, error), *_caveats(record, verdicts, profile)]
    return Assessment(status, verdicts, cross, error, faults)


def _unusable(record: Record, field: str) -> str | None:
    """Why a field has no text to judge."""
    text = record.text(field)
    if not text.strip():
        return f"nothing was extracted for the field {quoted(field)}"
    if not record.generator:  # verification-agent stores these as if they were the source's text
        if "[object Object]" in text:
            return f"the field {quoted(field)} was an object, not text"
        if len(text) < 1000 and record.source not in _CATALOGUES and is_challenge_text(text):
            return "the stored text is a bot check"
    return None


def _field(record: Record, field: str, profile: str) -> SearchText:
    return _prepared(record.stored(field), profile, field in record.raised_by_markup)


def _verdict(record: Record, expectation: Expectation, profile: str) -> Verdict:
    source = _field(record, expectation.field, profile)
    # A JSON number is stored as it was sent, and 2.0 is still 2.
    if re.fullmatch(r"-?\d+\.0+", source.text) and expectation.expected == source.text.partition(".")[0]:
        source = SearchText(expectation.expected, profile)
    comparison = _compare(expectation, source)
    if not comparison.passed and (marked := record.marked(expectation.field)):
        source = _prepared(marked, profile, False)
        if (fuller := _compare(expectation, source)).passed:
            caveat = misleading(source, expectation.expected, fuller)
            comparison = comparison._replace(reason=caveat.message) if caveat and caveat.kind == "struck" else fuller
    return Verdict(expectation, comparison)


def _compare(expectation: Expectation, source: SearchText) -> Comparison:
    compare = ladder.equals if expectation.kind == "equals" else ladder.contains
    return compare(expectation.expected, source, expectation.accept)


def needs_marks(expectation: Expectation, text: str, marked: str, profile: str) -> bool:
    """Whether the expected text is there only with words that the field leaves out."""
    plain, fuller = (_prepared(each, profile, False) for each in (text, marked))
    return not _compare(expectation, plain).passed and _compare(expectation, fuller).passed


def _cross_verdict(record: Record, cross: CrossCheckResult, profile: str) -> CrossVerdict:
    if cross.verdict == "UNAVAILABLE":
        return CrossVerdict("unavailable", cross.reason or "")
    if cross.verdict == "INCONCLUSIVE":
        return CrossVerdict("inconclusive", cross.reason or "the text is too short to identify anything")
    if cross.via == "corpus":
        return _corpus_verdict(cross)
    if cross.text is not None:
        return _compared(record.text(cross.field), cross.text, profile)
    figures = Comparison(False, cross.verdict, cross.run or 0, cross.ratio or 0)
    if not reaches(cross.verdict, "content-match"):
        return CrossVerdict("disagrees", f"the second source's text differs ({rung_figures(figures)})")
    if cross.outcome == "disagrees" or (record.status == "MISMATCH" and all(each.passed for each in record.assertions)):
        # A rung does not show a number or a negation that differs, so the writer's finding stands.
        return CrossVerdict("disagrees", f"the record says that the two texts differ ({rung_figures(figures)})")
    if cross.url == record.url:
        return CrossVerdict("inconclusive", "it fetched the reference's own URL")
    if (len(record.text(cross.field)) if cross.run is None else cross.run) < MIN_PROBE:
        return CrossVerdict("inconclusive", f"the texts share fewer than {MIN_PROBE} characters")
    if cross.verdict == "content-match":
        reason = "the texts differ in part, and the record does not hold the second one to show in what"
        return CrossVerdict("inconclusive", reason, unrepeatable=True)
    return CrossVerdict("agrees", f"the second source agrees ({rung_figures(figures)})")


def _compared(first: str, second: str, profile: str) -> CrossVerdict:
    from provlsp.match.crosscheck import cross_check

    outcome, comparison = cross_check(first, second, profile)
    wording = "agrees" if outcome == "agrees" else "has a different text"
    reason = comparison.reason or f"the second source {wording}"
    return CrossVerdict(outcome, f"{reason} ({rung_figures(comparison)})", comparison)


def _corpus_verdict(cross: CrossCheckResult) -> CrossVerdict:
    hits = cross.hits or 0
    if not hits:
        dated = f", as downloaded at {cross.fetched_utc}," if cross.fetched_utc else ""
        return CrossVerdict("disagrees", f"no item of the corpus{dated} contains the text")
    if hits > MAX_HITS or cross.verdict == "AMBIGUOUS":
        return CrossVerdict("inconclusive", f"the text stands in {hits:,} items of the corpus, so it identifies none")
    ids = ", ".join(f"id={clipped(str(each), 40)}" for each in cross.matched_ids or ())
    return CrossVerdict("agrees", f"{counted(hits, 'item')} of the corpus with this text: {ids}")


def rung_figures(comparison: Comparison) -> str:
    return f"{comparison.rung}, run {comparison.run:,}, ratio {comparison.ratio:.3g}"


def retractions(record: Record) -> list[str]:
    if not record.generator and record.source == "crossref-doi":
        from provlsp.sources.scholarly.standing import standing, unlabelled

        return standing(unlabelled(record.text("text"))[1]).reasons or record.retractions
    return record.retractions


def why_not(comparison: Comparison) -> str:
    """Sentences on a failed comparison: the reason or the words that differ, and the nearest passage."""
    detail = comparison.reason or (diff_line(comparison) if comparison.is_near else "")
    nearest = f" Nearest passage: {quoted(comparison.nearest, 200)}." if comparison.nearest else ""
    return f"{': ' + detail if detail else ''} ({rung_figures(comparison)}).{nearest}"


def _faults(
    record: Record, verdicts: Iterable[Verdict], cross: CrossVerdict | None, error: str | None
) -> Iterator[Fault]:
    for expectation, comparison in verdicts:
        if not comparison.passed:
            verb = "is not" if expectation.kind == "equals" else "does not contain"
            subject = "The retrieved text" if expectation.field == "text" else f"The field {quoted(expectation.field)}"
            yield Fault(
                catalog.REF_MISMATCH, expectation.path, f"{subject} {verb} the expected text{why_not(comparison)}"
            )
    if error and record.error_kind == NO_SUCH_DOI:
        yield Fault(catalog.REF_FAILED, ("id",), f"{clipped(error, 500)}. Correct the DOI, or cite another work.")
    elif error:
        is_cross = cross is not None and cross.outcome == "unavailable"
        message = (
            f"Not {'cross-checked' if is_cross else 'retrieved'}: {clipped(error, 500).rstrip('.')}. {_SAYS_NOTHING}"
        )
        yield Fault(catalog.REF_FAILED, ("crossCheck",) if is_cross else ("id",), message, is_cross)
    if cross and cross.outcome == "disagrees":
        message = f"The cross-check does not hold: {cross.reason}. Check that both name the same passage."
        yield Fault(catalog.REF_MISMATCH, ("crossCheck",), message, on_key=True)
    elif cross and cross.outcome == "inconclusive" and not cross.unrepeatable:
        message = f"The cross-check confirms nothing: {cross.reason}. Use another field or source."
        yield Fault(catalog.CROSS_CHECK_INCONCLUSIVE, ("crossCheck",), message, on_key=True)
    elif cross and cross.outcome == "agrees" and cross.comparison and cross.comparison.differences:
        differences = cross.comparison.differences
        pairs = "; ".join(f"{_side(each.expected)} against {_side(each.source)}" for each in differences[:3])
        more = f"; and {len(differences) - 3} more" if len(differences) > 3 else ""
        message = f"The two sources differ in wording: {pairs}{more}. Judge whether the sense is the same."
        yield Fault(catalog.CROSS_CHECK_DIFFERS, ("crossCheck",), message, on_key=True)
    if notices := retractions(record):
        yield Fault(catalog.RETRACTED, ("id",), f"This work is retracted: {'; '.join(notices)}. Cite another.")


def _caveats(record: Record, verdicts: Iterable[Verdict], profile: str) -> Iterator[Fault]:
    for expectation, comparison in verdicts:
        if not comparison.passed:
            continue
        source, path = _field(record, expectation.field, profile), expectation.path
        if (marked := record.marked(expectation.field)) and not _compare(expectation, source).passed:
            source = _prepared(marked, profile, False)
        if caveat := misleading(source, expectation.expected, comparison):
            # An assertion at another path is a record's copy, which only `verify` may write.
            can_mend = caveat.wording and path[0] == "assert"
            mends = (JsonRepair(caveat.remedy, "set", path, caveat.wording),) if can_mend else ()
            message = f"The expected text misleads: {caveat.message}. {caveat.remedy}."
            yield Fault(catalog.REF_MISLEADING, path, message, mends=mends)
        if grades := differing_grades(record, expectation.field, expectation.expected):
            message = f'The graders differ: {clipped(grades, 400)}. Give every grade, and assert them on "grades".'
            yield Fault(catalog.GRADES_DIFFER, path, message)


def _side(words: str) -> str:
    return quoted(words, 60) if words else "nothing"
