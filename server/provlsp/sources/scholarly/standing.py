"""Whether a work still stands, by the notices on it."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from provlsp.core.patterns import lazy_regex
from provlsp.sources.scholarly.works import Notice

State = Literal["stands", "retracted", "questioned", "reinstated"]

RETRACTIONS = ("retraction", "withdrawal", "removal")
DOUBTS = ("partial_retraction", "expression_of_concern")
# A label, not a title's first word: "Retracted: Tides", "[Withdrawn] Tides" and "RETRACTED Tides", but not
# "Retracted gangways" or "RETRACTED GANGWAYS".
_LABEL = r"(retracted|withdrawn|removed)(?: (?:article|chapter|paper|manuscript))?"
_LABELLED = lazy_regex(
    rf"^\s*(?:{_LABEL}\s*(?::|[–—]|- )|[\[(]{_LABEL}[\])]:?|(?-i:(RETRACTED|WITHDRAWN)(?: ARTICLE)? (?=.*[a-z])))\s*"
    rf"|\s*[\[(]{_LABEL}[\])]\.?\s*$",
    re.IGNORECASE,
)
_KINDS = {"retracted": "retraction", "withdrawn": "withdrawal", "removed": "removal"}


class Standing(NamedTuple):
    state: State
    notices: tuple[Notice, ...] = ()  # those that decide it

    @property
    def reasons(self) -> list[str]:
        return list(dict.fromkeys(map(described, self.notices)))


#: What a retraction amounts to that only the work's own page announces.
ON_ITS_PAGE = Notice("retraction", seen_in="its page")


def unlabelled(title: str) -> tuple[str, tuple[Notice, ...]]:
    """The title without a publisher's `RETRACTED:`, and the notice that such a label amounts to."""
    label = _LABELLED.search(title)
    if label is None:
        return title, ()
    kind = _KINDS[next(filter(None, label.groups())).lower()]
    return title[: label.start()] + title[label.end() :], (Notice(kind, seen_in="its title"),)


def standing(notices: Iterable[Notice]) -> Standing:
    """A reinstatement lifts what came before it. Without its date, the order in the list tells."""
    given = list(dict.fromkeys(notices))
    lifts = [each for each in given if each.kind == "reinstatement"]
    in_force = [each for each in given if not any(_precedes(each, lift, given) for lift in lifts)]
    retractions = [each for each in in_force if each.kind in RETRACTIONS]
    doubts = [each for each in in_force if each.kind in DOUBTS]
    # OpenAlex has one flag for whole and partial retractions, and has set it for concerns too.
    if doubts and all(each.seen_in == "OpenAlex" for each in retractions):
        return Standing("questioned", tuple(doubts))
    if retractions:
        return Standing("retracted", tuple([each for each in retractions if not each.seen_in] or retractions))
    return Standing("reinstated", tuple(lifts)) if lifts else Standing("stands")


def _precedes(notice: Notice, lift: Notice, given: list[Notice]) -> bool:
    if notice.seen_in:
        return True
    if notice.date and lift.date and notice.date != lift.date:
        return notice.date < lift.date
    return given.index(notice) < given.index(lift)


def described(notice: Notice) -> str:
    if notice.seen_in:
        return f"{notice.seen_in} says so"
    date, doi = notice.date and f" of {notice.date}", notice.doi and f" (doi:{notice.doi})"
    return notice.kind.replace("_", " ") + date + doi
