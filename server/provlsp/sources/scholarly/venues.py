"""Whether two names are those of one journal or conference, by how names are shortened and with no list of venues."""

import re
from functools import lru_cache
from typing import NamedTuple

from provlsp.core.patterns import lazy_regex
from provlsp.sources.scholarly.words import is_contraction, plain, words_of

_FUNCTION = frozenset(
    {"of", "the", "on", "in", "and", "for", "at", "de", "la", "des", "du", "et", "der", "die", "fur", "und"}
)
_MEETING = frozenset({"conference", "conf", "symposium", "symp", "meeting", "congress", "annual", "annu"})
_WORKSHOP = frozenset({"workshop", "workshops"})
_WRAPPING = frozenset({"proceedings", "proc", "volume", "vol", "series", "ser", "part", "section"})
_SOCIETIES = frozenset({"ieee", "acm", "cvf"})
_INTERNATIONAL = frozenset({"international", "int", "intl"})
_NUMBER = lazy_regex(
    r"\d+(?:st|nd|rd|th)?|(?:twen|thir|for|fif|six|seven|eigh|nine)(?:ty|tieth)|first|second|third"
    r"|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|(?:thir|four|fif|six|seven|eigh|nine)teen)th"
)
_COUNTRY = lazy_regex(r"(?<=\w\W)\W*(?:of the United States of America|U\.? ?S\.? ?A\.?)$", re.IGNORECASE)
_PREPRINTS = lazy_regex(r"rxiv|^corr\b(?!\. ?(?!abs)[a-z])|pre-?print|\bssrn\b|research square|\beprint", re.IGNORECASE)
_ASIDE = lazy_regex(r"\(([^()]*)\)")
_PARTS = lazy_regex(r"[:,]\s|\s[-–—]\s")
_FINDINGS = lazy_regex(r"^findings of (?:the )?", re.IGNORECASE)
_JOINT = lazy_regex(r"(?:Proc(?:eedings|\.) (?:of )?(?:the )?)?([A-Z]{3,})[-/]([A-Z]{3,})[\W\d]*")
_SERIES = frozenset("abcde")
_MOST_WORDS = 30


class _Name(NamedTuple):
    words: tuple[str, ...]  # without numbers
    acronyms: frozenset[str]
    is_meeting: bool

    @property
    def core(self) -> list[str]:
        """The words that tell it from other venues."""
        generic = _FUNCTION | _WRAPPING | _MEETING | (_INTERNATIONAL | self.acronyms if self.is_meeting else set())
        words = [word for word in self.words if word not in generic]
        return words[1:] if words[:1] in (["advances"], ["adv"]) and len(words) > 3 else words


def is_preprint_server(venue: str) -> bool:
    return bool(_PREPRINTS.search(venue))


@lru_cache(maxsize=4096)
def same_venue(cited: str, recorded: str) -> bool:
    if words_of(cited) == words_of(recorded):
        return True
    if bool(_WORKSHOP & {*words_of(cited)}) != bool(_WORKSHOP & {*words_of(recorded)}):
        return False
    if _FINDINGS.match(recorded) and "findings" not in words_of(cited):
        return False  # a conference's companion volume, which not every catalogue tells from it
    ours, theirs = _names(_FINDINGS.sub("", cited)), _names(_FINDINGS.sub("", recorded))
    if _is_cut_off(ours[0], theirs[0]) or _is_cut_off(theirs[0], ours[0]):
        return True
    # Two names that only begin alike, such as a journal's series A and B, are two venues.
    pairs = [(a, b) for a in ours for b in theirs if a is ours[0] or b is theirs[0] or a.is_meeting or b.is_meeting]
    return any(_abridged(a, b) or _stands_for(a, b) or _stands_for(b, a) for a, b in pairs) or any(
        _sole_word(a) in b.acronyms and _sole_word(b) in a.acronyms for a in ours for b in theirs
    )


def is_named_in(venue: str, remark: str) -> bool:
    """Whether a remark such as "12 pages. Accepted at ICLR 2021" names the venue."""
    if re.search(r"submitted|under review|rejected", remark, re.IGNORECASE):
        return False
    clauses = re.split(r"[;,]|(?<=\w{5})\. |\b(?:accepted|published|appears?|presented)\b", remark, flags=re.IGNORECASE)
    clauses += re.findall(r"\b[A-Z][a-z]*[A-Z][A-Za-z]+", remark)
    tidied = (re.sub(r"^\W*(?:(?:as|a|to|by|for|publication|paper)\b\W*)*", "", clause) for clause in clauses)
    return any(same_venue(venue, clause) for clause in tidied if clause.strip())


def _names(venue: str) -> list[_Name]:
    """The whole name, then its parts and asides: `Computer Vision – ECCV 2020`, `Learning Theory (COLT)`."""
    venue = plain(venue)[:400].replace("{", "").replace("}", "")
    whole = _COUNTRY.sub("", _ASIDE.sub(" ", venue).strip())
    parts = _PARTS.split(whole)
    asides = [each for each in map(_name, [*parts[1:], *_ASIDE.findall(venue)]) if each.is_meeting or each.acronyms]
    names = [_name(whole), *([_name(parts[0])] if parts[1:] else []), *asides]
    for together in filter(None, map(_JOINT.fullmatch, (whole, *_ASIDE.findall(venue)))):
        names += map(_name, together.groups())
    if re.fullmatch(r"(?:[A-Z][a-z]{0,3}){2,}", whole) and not whole.isupper():  # ApJ
        names.append(_name(re.sub("(?=[A-Z])", " ", whole)))
    return names


def _name(text: str) -> _Name:
    text = re.sub(r"(?<=[A-Za-z]{2})['’-]?(?=\d{2,4}\b)", " ", text)
    words = [word for word in words_of(text) if not _NUMBER.fullmatch(word)][:_MOST_WORDS]
    is_meeting = not (_MEETING | _WORKSHOP).isdisjoint(words)
    # A society's name is often left out before a title, but it is the point of "Journal of the ACM".
    words = [word for word in words if word not in _SOCIETIES or (word is words[-1] and not is_meeting)]
    capitals = re.findall(r"\b[A-Z][a-z]*[A-Z][A-Za-z]*", text) if len(words) < 4 or not text.isupper() else []
    acronyms = frozenset(word.lower() for word in capitals) - _WRAPPING - _SOCIETIES - _FUNCTION
    return _Name(tuple(words), acronyms, is_meeting)


def _sole_word(name: _Name) -> str:
    words = [word for word in name.words if word not in _FUNCTION | _WRAPPING | _MEETING | _WORKSHOP]
    return words[0] if len(words) == 1 else ""


def _is_cut_off(short: _Name, long: _Name) -> bool:
    """Some are deposited as "Proceedings of the 2019 Conference of the North"."""
    ends_early = short.words[-3:-1] == ("of", "the") and len(short.core) == 1
    return short.is_meeting and ends_early and long.words[: len(short.words)] == short.words


def _abridged(a: _Name, b: _Name) -> bool:
    """Word for word, as `J. Coast. Transp.` is. A short name needs its "Conference" to differ from a journal's."""
    ours, theirs = a.core, b.core
    if a.is_meeting and b.is_meeting:  # Google Scholar writes acronyms in lower case
        ours, theirs = ([word for word in core if word not in a.acronyms | b.acronyms] for core in (ours, theirs))
    if ours[-1:] != theirs[-1:] and any(core[1:] and core[-1] in _SERIES and core[-2][1:] for core in (ours, theirs)):
        return False  # a series' letter is short for nothing
    if not ours or (a.is_meeting != b.is_meeting and len(ours) < 3):
        return False
    if len(ours) == 1:
        return ours == theirs  # a name of one word is never abbreviated
    return "".join(ours) == "".join(theirs) or (len(ours) == len(theirs) and all(map(_same_word, ours, theirs)))


def _same_word(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    may_be_contracted = len(short) == 2 or (len(short) <= 5 and short[-1] in long[-2:])
    return long.startswith(short) or (may_be_contracted and is_contraction(short, long))


def _stands_for(short: _Name, long: _Name) -> bool:
    acronym = _sole_word(short)
    if len(acronym) < 2:
        return False
    if other := _sole_word(long):
        # NIPS and NeurIPS take more or less of the same first word.
        return acronym == other or (acronym in short.acronyms and _is_respelt(acronym, other))
    if long.is_meeting and not long.acronyms.isdisjoint((acronym, f"sig{acronym}")):
        return True
    return _spells(acronym, long, strictly=acronym not in short.acronyms)


def _is_respelt(a: str, b: str) -> bool:
    return len(a) > 3 and len(b) - len(a) > 2 and a[0] == b[0] and b.endswith(a[1:])


def _spells(acronym: str, name: _Name, *, strictly: bool) -> bool:
    """Whether the starts of the name's words, in order, make the acronym. A long name may have one word over."""
    core = name.core
    if len(core) < 2:
        return False
    # Each state is how many letters are spelt, and whether a word was passed over.
    states = {(0, False)}
    for before, word in zip(("", *name.words), name.words, strict=False):
        may_pass = not strictly and len(core) > 3 and word != core[0] and before != "and"
        following = set()
        for done, passed in states:
            if word not in core:
                following.add((done, passed))
            elif may_pass and not passed:
                following.add((done, True))
            pieces = {word[:length] + plural for length in range(1, 5) for plural in ("", "s" * word.endswith("s"))}
            following |= {(done + len(piece), passed) for piece in pieces if acronym.startswith(piece, done)}
        states = following
    return any(done == len(acronym) for done, _ in states)
