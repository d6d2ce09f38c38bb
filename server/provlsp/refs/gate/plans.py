"""Whether one version of a reference asks less of its source than another. Pure."""

from __future__ import annotations

from collections.abc import Iterator

from provlsp.core.wording import quoted
from provlsp.match.likeness import is_cut_down, phrase, share, terms, words
from provlsp.match.result import reaches
from provlsp.refs.faults import Path
from provlsp.refs.manifest.entries import Expectation, Plan
from provlsp.refs.providers.requests import CorpusRequest, Request

Problem = tuple[Path, str]

# Each overlooks what those before it do. The profiles for one script come next.
_PROFILES = ("identity", "unicode", "diacritic-fold", "latin", "latin-alnum")
_USUAL_RUNG = {"contains": "contains", "equals": "normalized"}
# A correction is not much shorter than what it corrects, and has some of its words.
_LEAST_LENGTH, _LEAST_SHARED = 0.5, 0.3


def weaker(old: Plan, new: Plan) -> Iterator[Problem]:
    for expectation in old.expectations:
        yield from _less_expected(expectation, new, all(spec in new.request.specs for spec in old.request.specs))
    if (old.expectations or old.second) and _laxity(new.profile) > _laxity(old.profile):
        yield ("profile",), f"The profile {new.profile} overlooks more than {old.profile} did. Restore it."
    is_same_locator = old.reference.locator == new.reference.locator
    yield from _redefined(old.request, new.request, ("source",), is_same_locator)
    then, now = old.reference.cross_check, new.reference.cross_check
    if then and not now:
        yield ("id",), "Its cross-check is gone. Restore it."
    elif then and now and old.second and new.second:
        if now.field != then.field or now.min_probe < then.min_probe:
            yield ("crossCheck",), "The cross-check compares another field, or less of it. Restore it."
        yield from _redefined(old.second, new.second, ("crossCheck",), then.locator == now.locator and is_same_locator)


def _laxity(profile: str) -> int:
    return _PROFILES.index(profile) if profile in _PROFILES else len(_PROFILES) + (profile == "numeric")


def _less_expected(old: Expectation, plan: Plan, is_same_field: bool) -> list[Problem]:
    """Nothing if any one of the assertions is as strict, or several share its words out among them."""
    others = [each for each in plan.expectations if each.field == old.field]
    if not others:
        return [(("id",), f"The assertion {quoted(old.expected)} is gone. Restore it, or remove the reference.")]
    strict = [each for each in others if not _loosening(old, each)]
    if any(not _shortening(old, each, is_same_field) for each in strict):
        return []
    if len(strict) > 1 and phrase(old.expected) in phrase(" ".join(each.expected for each in strict)):
        return []
    nearest = max(others, key=lambda each: share(terms(old.expected), terms(each.expected)))
    problem = _shortening(old, nearest, is_same_field) or _loosening(old, nearest)
    return [(nearest.path, f"{problem} Restore it.")]


def _loosening(old: Expectation, new: Expectation) -> str:
    if (old.kind, new.kind) == ("equals", "contains"):
        return f'The assertion {quoted(old.expected)} is loosened from "equals" to "contains".'
    then, now = (each.accept or _USUAL_RUNG[each.kind] for each in (old, new))
    return "" if reaches(now, then) else f"The assertion {quoted(old.expected)} accepts the rung {now}, below {then}."


def _shortening(old: Expectation, new: Expectation, is_same_field: bool) -> str:
    if new.kind == "equals" and is_same_field:  # all of the field, which is the most that can be asked
        return ""
    if is_less(old.expected, new.expected):
        return f"The assertion is cut down from {quoted(old.expected)} to {quoted(new.expected)}."
    then, now = terms(old.expected), terms(new.expected)
    is_telling = len(then) > 2 or _has_figure(old.expected) > _has_figure(new.expected)
    is_replaced = new.kind == "contains" and is_telling and share(then, now) < _LEAST_SHARED
    return f"The assertion {quoted(old.expected)} is replaced by other words." * is_replaced


def is_less(old: str, new: str) -> bool:
    return is_cut_down(old, new) or len(words(new)) < _LEAST_LENGTH * len(words(old))


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text))


def _redefined(
    old: Request | CorpusRequest, new: Request | CorpusRequest, path: Path, is_same_locator: bool
) -> Iterator[Problem]:
    """A further field or another description changes nothing that was checked."""
    if isinstance(old, Request) and isinstance(new, Request):
        if old.name == new.name:
            then, now = old.provider, new.provider
            is_same = (then.url, then.mode, then.headers) == (now.url, now.mode, now.headers)
            is_same &= (
                all(spec in now.extract for spec in then.extract) and then.defaults.items() <= now.defaults.items()
            )
        else:
            is_same = not is_same_locator or (old.url == new.url and all(spec in new.specs for spec in old.specs))
    elif isinstance(old, CorpusRequest) and isinstance(new, CorpusRequest):
        is_same = not is_same_locator or old.fingerprint == new.fingerprint
    else:
        return
    if not is_same:
        yield path, f"{quoted(new.name)} fetches or extracts otherwise than at the base, so the check is another one."
