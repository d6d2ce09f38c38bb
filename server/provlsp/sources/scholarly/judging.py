"""The verdict on a reference, from the entry as it stands and what the catalogues once answered."""

from typing import Any, Literal, NamedTuple

from provlsp.core.wording import listed, quoted
from provlsp.sources.scholarly.comparing import Difference, closest, gaps, is_meant, is_same_work, title_likeness
from provlsp.sources.scholarly.identifiers import described, doi_of, scheme_of, value_of
from provlsp.sources.scholarly.names import shared_authors
from provlsp.sources.scholarly.standing import Standing, standing
from provlsp.sources.scholarly.titles import likeness
from provlsp.sources.scholarly.works import SERVICE_NAMES, Lookup, Reference, Work

Outcome = Literal["confirmed", "mismatch", "not-found", "retracted", "unchecked"]

_KNOW_RETRACTIONS = ("crossref", "openalex")


class Verdict(NamedTuple):
    asked: tuple[str, ...] = ()
    fetched_at: str = ""
    work: Work | None = None  # the record that the entry was compared with
    versions: tuple[Work, ...] = ()  # every record of that work
    differences: tuple[Difference, ...] = ()
    standing: Standing = Standing("stands")
    # Each of these is a clause that gives the reason, or empty.
    not_found: str = ""
    unchecked: str = ""
    by_hand: bool = False  # asking again would not help
    # The cited identifier that does not exist or is another work's, and that work.
    bad_identifier: str = ""
    other_work: Work | None = None

    @property
    def outcome(self) -> Outcome:
        if self.standing.state == "retracted":
            return "retracted"
        if self.not_found or self.differences:
            return "not-found" if self.not_found else "mismatch"
        return "unchecked" if self.unchecked else "confirmed"

    def to_json(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome,
            "asked": list(self.asked),
            "differences": [each._asdict() for each in self.differences],
            "standing": self.standing.state if self.work else None,
            "reason": self.not_found or self.unchecked or None,
        }


def judge(reference: Reference, lookup: Lookup | None) -> Verdict:
    if lookup is None:
        return Verdict(unchecked="it has not been looked up")
    identified = [work for work in lookup.works if not {*work.identifiers}.isdisjoint(reference.identifiers)]
    meant = [work for work in identified if is_meant(reference, work)]
    hits = [work for work in lookup.works if work not in identified and is_same_work(reference, work)]
    if not meant and not hits:
        # The same people behind the identifier: it is the title that went wrong.
        meant = [work for work in identified if shared_authors(reference.authors, work.authors) > 0.5]
    versions = _versions(reference, meant, hits, lookup)
    verdict = _compared(reference, versions, meant, lookup) if versions else Verdict()
    verdict = _with_identifiers(verdict._replace(asked=lookup.asked, fetched_at=lookup.fetched_at), reference, lookup)
    if versions or verdict.bad_identifier or verdict.unchecked:
        return verdict
    return _without_record(verdict, reference, lookup)


def is_settled(reference: Reference, lookup: Lookup) -> bool:
    """Whether no search for its title could change the verdict."""
    # Judged as if nobody had failed, since a failure turns a difference into a doubt.
    verdict = judge(reference, lookup._replace(failures={}))
    if verdict.work is None or not verdict.work.title:
        return False
    is_identified = not {*verdict.work.identifiers}.isdisjoint(reference.identifiers)
    fields = {each.field for each in verdict.differences} - {"doi"}
    is_whole = is_identified or not gaps(reference, verdict.work)
    return (is_whole and not fields) or (is_identified and not (verdict.work.is_preprint and "venue" in fields))


def is_complete(reference: Reference, lookup: Lookup) -> bool:
    """Whether the answers cover the entry as it stands, so that nothing need be asked again."""
    verdict = judge(reference, lookup)
    if lookup.failures or (verdict.unchecked and not verdict.by_hand):
        return False
    return not reference.title or _was_searched(reference, lookup) or is_settled(reference, lookup)


def _versions(reference: Reference, meant: list[Work], hits: list[Work], lookup: Lookup) -> list[Work]:
    """A published work's DOI settles which version is cited. A preprint's does not."""
    if any(work.title and not work.is_preprint for work in meant):
        hits = [work for work in hits if work.is_preprint and _is_titled_alike(reference, work)]
    elif meant or any(_is_titled_alike(reference, work) for work in hits):
        # A copy may lack the subtitle in which the registry's record of the same DOI differs.
        dois = {work.doi for work in hits if _is_titled_alike(reference, work)} - {""}
        hits = [work for work in hits if work.doi in dois or _is_titled_alike(reference, work)]
    if any(shared_authors(reference.authors, work.authors) for work in meant + hits):
        hits = [work for work in hits if shared_authors(reference.authors, work.authors)]  # not namesakes
    known = {identifier for work in meant + hits for identifier in work.identifiers}
    return [
        work
        for work in lookup.works
        if work in meant or work in hits or (not work.title and known & {*work.identifiers})
    ]


def _is_titled_alike(reference: Reference, work: Work) -> bool:
    return title_likeness(reference, work) in ("same", "same-main")


def _compared(reference: Reference, versions: list[Work], meant: list[Work], lookup: Lookup) -> Verdict:
    is_pinned = any(work.title and not work.is_preprint for work in meant)
    work, differences = closest(reference, versions)
    # A withdrawn preprint says nothing of the published paper, nor one paper's retraction of its namesake.
    cited = [each for each in versions if each is work or each in meant or (work.doi and each.doi == work.doi)]
    if not meant:  # a notice may bear the paper's title, and be the record that fits best
        cited += [each for each in versions if work.is_preprint or {*each.venues} & {*work.venues}]
    notices = [notice for each in cited if work.is_preprint or not each.is_preprint for notice in each.notices]
    verdict = Verdict(work=work, versions=tuple(versions), differences=tuple(differences), standing=standing(notices))
    fields = {each.field for each in differences}
    if reference.title and not work.title:
        return verdict._replace(
            unchecked=f"{SERVICE_NAMES[work.service]}'s record has no title to compare", by_hand=True
        )
    # An identifier vouches for the work, but not for who is said to have written an article.
    lacking = [each for each in gaps(reference, work) if not meant or (each == "authors" and reference.is_article)]
    if not fields and lacking:
        return verdict._replace(
            unchecked=f"{SERVICE_NAMES[work.service]} has the title, but no {listed(lacking, 'or')} to compare",
            by_hand=not lookup.failures and (bool(meant) or _was_searched(reference, lookup)),
        )
    if not fields and _is_standing_unknown(work, versions, lookup):
        return verdict._replace(unchecked=f"it exists, but whether it is retracted is unknown: {_failures(lookup)}")
    if not fields or is_pinned or (meant and "venue" not in fields):
        return verdict
    if not meant and not reference.is_article and fields <= {"year"}:
        why = f"the record found is of {work.years[0]}, and may be that of another edition"
        return verdict._replace(differences=(), unchecked=why, by_hand=True)
    is_other_possible = bool(fields & {"title", "venue"}) or not shared_authors(reference.authors, work.authors)
    if is_other_possible and lookup.failures and not _was_searched(reference, lookup):
        why = f"the nearest record has another {listed(sorted(fields)).replace('authors', 'list of authors')}"
        return verdict._replace(differences=(), unchecked=f"{why}, but {_failures(lookup)}")
    return verdict


def _is_standing_unknown(work: Work, versions: list[Work], lookup: Lookup) -> bool:
    """Whether those who know of a published work's retraction were away."""
    if work.is_preprint or not work.doi or lookup.failures.keys().isdisjoint(_KNOW_RETRACTIONS):
        return False
    return all(each.service == "semanticscholar" or each.is_preprint for each in versions)


def _with_identifiers(verdict: Verdict, reference: Reference, lookup: Lookup) -> Verdict:
    own = {identifier for work in verdict.versions for identifier in work.identifiers}
    for identifier in reference.identifiers:
        if identifier in own:
            continue
        state = lookup.identifiers.get(identifier)
        other = next((work for work in lookup.works if identifier in work.identifiers), None)
        if other or state in ("denied", "absent"):
            right = verdict.work.doi if verdict.work and doi_of(identifier) else ""
            difference = Difference("doi", doi_of(identifier) or value_of(identifier), right)
            denial = "" if other else _denial(identifier, state)
            differences = (*verdict.differences, difference)
            return verdict._replace(
                differences=differences, not_found=denial, bad_identifier=identifier, other_work=other
            )
        if state is None:
            why = _failures(lookup) if lookup.failures else f"the {described(identifier)} has not been looked up"
            verdict = verdict._replace(unchecked=why, by_hand=False)
        elif reference.title:
            why = f"the {described(identifier)} exists, but no catalogue says which work it is"
            verdict = verdict._replace(unchecked=_failures(lookup) or why, by_hand=not lookup.failures)
    return verdict


def _denial(identifier: str, state: str | None) -> str:
    if state == "denied":
        return f"doi.org says that the DOI {doi_of(identifier)} does not exist"
    service = "arXiv" if scheme_of(identifier) == "arxiv" else "Europe PMC"
    return f"{service} has no work with the {described(identifier)}"


def _without_record(verdict: Verdict, reference: Reference, lookup: Lookup) -> Verdict:
    if reference.identifiers:
        # It exists. Whether it stands is unknown if those who would say so were away.
        return verdict._replace(unchecked=_failures(lookup)) if lookup.failures else verdict
    if not _was_searched(reference, lookup):
        return verdict._replace(unchecked=_failures(lookup) if lookup.failures else "this title has not been looked up")
    names = listed((SERVICE_NAMES[each] for each in lookup.asked), "or")
    return verdict._replace(not_found=f"{quoted(reference.title)} was not found in {names}")


def _was_searched(reference: Reference, lookup: Lookup) -> bool:
    return likeness(reference.title, lookup.title) == "same"


def _failures(lookup: Lookup) -> str:
    return "; ".join(f"{SERVICE_NAMES.get(name, name)} {why}".strip() for name, why in lookup.failures.items())
