"""How a reference differs from the records of its work."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from provlsp.sources.scholarly.names import can_compare, same_authors, shared_authors
from provlsp.sources.scholarly.titles import Likeness, likeness
from provlsp.sources.scholarly.venues import is_named_in, is_preprint_server, same_venue
from provlsp.sources.scholarly.words import words_of
from provlsp.sources.scholarly.works import Reference, Work

Field = Literal["title", "authors", "year", "venue", "doi"]

# These hold what publishers and authors deposit. The others gather theirs from many places.
_REGISTRIES = ("crossref", "datacite", "arxiv", "doi")
_YEARS_IN_PRESS = 3
_DISTINCTIVE_TITLE = 4


class Difference(NamedTuple):
    field: Field
    cited: str
    record: str  # empty if the record has nothing to put in its place


def title_likeness(reference: Reference, work: Work) -> Likeness:
    """A typed title with a stop or a comma in it may have been cut there, so the whole line has a say."""
    alike = likeness(reference.title, work.full_title)
    if alike == "same" or len(words_of(work.full_title)) < _DISTINCTIVE_TITLE:
        return alike
    title = "".join(words_of(work.full_title))
    pieces = ["".join(words_of(piece)) for piece in re.split(r'[.,?!"“”]', reference.line[:2000])]
    runs = (run for start in range(len(pieces)) for run in accumulate(pieces[start : start + 8]))
    return "same" if "".join(words_of(reference.title)) in title and title in runs else alike


def is_same_work(reference: Reference, work: Work) -> bool:
    """Whether a search's hit is the work that was meant, however well it is cited."""
    alike = title_likeness(reference, work)
    if alike == "other":
        return False
    if not reference.authors or not work.authors:
        # A title alone may be that of a review, an editorial or a namesake.
        is_dated_alike = reference.year is None or reference.year in work.years
        return alike == "same" and (is_dated_alike or _is_distinctive(reference))
    shared = shared_authors(reference.authors, work.authors)
    if alike == "same":
        return shared > 0 or (
            reference.is_article and (_is_distinctive(reference) or _is_placed_alike(reference, work))
        )
    return shared >= 0.5


def is_meant(reference: Reference, work: Work) -> bool:
    """Whether the work behind a cited identifier is the one that the rest of the entry describes."""
    if not reference.title:
        return not (reference.authors and work.authors) or shared_authors(reference.authors, work.authors) > 0
    return not work.title or title_likeness(reference, work) != "other"


def _is_distinctive(reference: Reference) -> bool:
    return len(words_of(reference.title)) >= _DISTINCTIVE_TITLE


def _is_placed_alike(reference: Reference, work: Work) -> bool:
    return reference.year in work.years and any(same_venue(reference.venue, venue) for venue in work.venues)


def closest(reference: Reference, works: Sequence[Work]) -> tuple[Work, list[Difference]]:
    """The version that the reference fits best. A registry's record of a DOI overrules others' copies of it."""
    registered = {work.doi for work in works if work.service in _REGISTRIES and work.title} - {""}
    versions = [work for work in works if work.service in _REGISTRIES or work.doi not in registered]
    compared = [(work, _differences(reference, work, versions)) for work in versions]

    def distance(each: tuple[Work, list[Difference]]) -> tuple[int, ...]:
        work, found = each
        is_other_kind = work.is_preprint != cites_preprint(reference)
        is_other_version = any(each.field == "venue" for each in found) and is_other_kind
        is_retitled = any(each.field == "title" for each in found)
        return not work.title, is_retitled, is_other_version, len(found), len(gaps(reference, work)), is_other_kind

    return min(compared, key=distance)


def gaps(reference: Reference, work: Work) -> list[str]:
    """The cited fields that the record does not have."""
    lacking = {
        "authors": reference.authors and not can_compare(reference.authors, work.authors),
        "year": reference.year and not work.years,
        "venue": _names_venue(reference) and not work.venues and not work.is_preprint,
    }
    return [field for field, is_lacking in lacking.items() if is_lacking]


def _names_venue(reference: Reference) -> bool:
    """A book's or report's venue is its publisher or series, which records do not keep in one way."""
    return bool(reference.venue) and reference.is_article and not is_preprint_server(reference.venue)


def cites_preprint(reference: Reference) -> bool:
    if reference.venue:
        return is_preprint_server(reference.venue)
    return any(each.startswith("arxiv:") for each in reference.identifiers)


def _differences(reference: Reference, work: Work, versions: Sequence[Work]) -> list[Difference]:
    found = []
    if reference.title and work.title and title_likeness(reference, work) in ("near", "other"):
        found.append(Difference("title", reference.title, work.full_title))
    authors = reference.authors, work.authors
    if not same_authors(*authors, more=reference.more_authors) and can_compare(*authors):
        found.append(Difference("authors", " and ".join(reference.authors), " and ".join(work.authors)))
    if reference.year and work.years and reference.year not in _years(reference, work, versions):
        found.append(Difference("year", str(reference.year), str(work.years[0])))
    if not _venue_agrees(reference, work):
        found.append(Difference("venue", reference.venue, next(iter(work.venues), "")))
    if reference.odd_doi and not (work.doi and work.doi in reference.odd_doi.lower()):
        found.append(Difference("doi", reference.odd_doi, work.doi))
    return found


def _years(reference: Reference, work: Work, versions: Sequence[Work]) -> set[int]:
    """The years by which this version may be cited."""
    years, first = set(work.years), min(work.years)
    names_venue = bool(reference.venue) and not is_preprint_server(reference.venue)
    if work.is_preprint:
        return years | set(range(first, first + _YEARS_IN_PRESS + 1) if names_venue and work.remark else ())
    preprint_years = {year for each in versions if each.is_preprint for year in each.years}
    if any(each.startswith("arxiv:") for each in reference.identifiers) or cites_preprint(reference):
        years |= preprint_years or set(range(first - _YEARS_IN_PRESS, first))
    # Semantic Scholar dates a work by its preprint, and OpenAlex by its first day online.
    is_dated_early = work.service == "semanticscholar" or (work.service == "openalex" and bool(work.doi))
    if is_dated_early and not any(each.service != work.service and not each.is_preprint for each in versions):
        years.add(first + 1)
    return years


def _venue_agrees(reference: Reference, work: Work) -> bool:
    if not _names_venue(reference):
        return True
    # A typed venue may start with the end of the title.
    cited = (reference.venue, *(reference.venue.split(". ", 1)[1:] if reference.line else ()))
    if any(
        is_named_in(venue, reference.line) or any(same_venue(each, venue) for each in cited) for venue in work.venues
    ):
        return True
    return is_named_in(reference.venue, work.remark) if work.is_preprint else not work.venues
