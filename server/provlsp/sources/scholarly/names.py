"""Whether two lists of authors name the same people."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from provlsp.core.wording import listed
from provlsp.sources.scholarly.words import is_contraction, words_of

_PARTICLES = frozenset({"van", "von", "der", "den", "de", "del", "della", "di", "da", "dos", "la", "le", "ter", "al"})
_SUFFIX = re.compile(r",? +(?:Jr|Sr|II|III|IV|2nd|3rd|\d{4})\b\.?")
_GROUP = re.compile(
    r"^\{.*\}$|\b(?:group|consortium|collaboration|team|committee|investigators|network|initiative|project)\b",
    re.IGNORECASE,
)
_AND_OTHERS = re.compile(r"\W*(?:others|et al)\W*", re.IGNORECASE)
_INITIALS_LAST = re.compile(r"(.*[a-z].*?) ((?:[A-Z][-. ]{0,2}){1,4})")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
# Short forms that their letters do not give away.
_NICKNAMES = {
    "bill": "william", "bob": "robert", "dick": "richard", "rick": "richard", "jim": "james", "mike": "michael",
    "tony": "ant", "ted": "edward", "dave": "david", "steve": "stephen", "joe": "joseph", "nick": "nic",
    "andy": "andre", "liz": "eli", "kate": "kath", "sasha": "ale", "jack": "john", "chuck": "charles",
}  # fmt: skip
# OpenAlex lists no more than this.
_LONGEST_LIST = 100
_CROWD = 10
_SPELLINGS = str.maketrans("cwz", "kvs", "aeiouyjh")


class _Name(NamedTuple):
    family: tuple[str, ...]
    given: tuple[str, ...]


def same_authors(cited: Sequence[str], recorded: Sequence[str], *, more: bool) -> bool:
    """The same people in the same order. With `more`, any but the first may be left out. So may a group."""
    if recorded and (len(recorded) == _LONGEST_LIST or _AND_OTHERS.fullmatch(recorded[-1])):
        shown = len(recorded) - 1
        return same_authors(cited[:shown], recorded[:shown], more=more)
    ours, theirs = _people(cited), _people(recorded)
    if len(theirs) >= _CROWD and len(words_of(theirs[0])) == 1:
        # A company's name may head the long list of its staff.
        ours, theirs = [name for name in ours if words_of(name) != words_of(theirs[0])], theirs[1:]
    if not theirs:
        return not recorded or bool(ours) or shared_authors(cited, recorded) > 0
    if not ours:
        # A collaboration is cited by its name, while the catalogue lists its members.
        return not cited or shared_authors(cited, recorded) > 0 or len(theirs) >= _CROWD
    if not more:
        return len(ours) == len(theirs) and all(map(same_person, ours, theirs))
    rest = iter(theirs)
    return same_person(ours[0], theirs[0]) and all(any(same_person(name, each) for each in rest) for name in ours)


def can_compare(cited: Sequence[str], recorded: Sequence[str]) -> bool:
    """Not if the record names only a group where people are cited, or writes the names in another script."""
    if shared_authors(cited, recorded) or not _people(cited):
        return bool(recorded)
    return not _scripts(_people(cited)).isdisjoint(_scripts(_people(recorded)))


def _people(names: Sequence[str]) -> list[str]:
    return [name for name in names if words_of(name) and not _GROUP.search(name)]


def _scripts(names: Sequence[str]) -> set[str]:
    return {unicodedata.name(letter, "?").split()[0] for letter in "".join(names[:_CROWD]) if letter.isalpha()}


def first_difference(cited: Sequence[str], recorded: Sequence[str], *, more: bool) -> str:
    """A clause, for two lists that are not the same."""
    if added := [name for name in cited if not any(same_person(name, other) for other in recorded)]:
        return f"it lacks {_few(added)}, and lists {_few(recorded)}"
    if not more and (lacking := [name for name in recorded if not any(same_person(name, own) for own in cited)]):
        return f'the entry leaves out {_few(lacking)}, without "and others" or "et al."'
    return f"it lists them as {_few(recorded)}"


def _few(names: Sequence[str]) -> str:
    shown = [" ".join(name.strip("{}").partition(", ")[::-2]).strip()[:80] for name in names[:3]]
    return listed([*shown, f"{len(names) - 3} more"] if names[3:] else shown)


def shared_authors(cited: Sequence[str], recorded: Sequence[str]) -> float:
    """The share of the shorter list's first ten that the other has too."""
    few, many = sorted((cited, recorded), key=len)
    found = [any(same_person(name, other) for other in many[:_LONGEST_LIST]) for name in few[:10]]
    return sum(found) / len(found) if found else 0


def same_person(one: str, other: str) -> bool:
    return one == other or any(_agree(a, b) for a in _readings(one) for b in _readings(other))


def family_name(name: str) -> str:
    name = _SUFFIX.sub("", name)
    return name.strip("{}") if _GROUP.search(name) else _split(name)[0]


def _split(name: str) -> tuple[str, str]:
    """Family and given names, from `Lee, Kim`, `Lee KJ` or `Kim Lee`."""
    if "," in name:
        family, _, given = name.partition(",")
        return family, given
    if initials_last := _INITIALS_LAST.fullmatch(name):
        return initials_last[1], " ".join(initials_last[2])
    given, _, family = name.rpartition(" ")
    return family, given


@lru_cache(maxsize=16384)
def _readings(name: str) -> frozenset[_Name]:
    """Müller is also written Muller and Mueller, and some catalogues drop what is not ASCII."""
    family, given = _split(_SUFFIX.sub("", unicodedata.normalize("NFC", name[:200])).strip())
    spellings = [(family, given)] if family.isupper() else []  # in SMITH, AL it may be a name
    given = re.sub(r"\b[A-Z]{2,3}\b", lambda initials: " ".join(initials[0]), given)
    spellings.append((family, given))
    if not name.isascii():
        spellings.append((family.lower().translate(_UMLAUTS), given.lower().translate(_UMLAUTS)))
        spellings.append((_ascii(family), _ascii(given)))
    names = {_Name(words_of(family), words_of(given)) for family, given in spellings}
    return frozenset(name for name in names if name.family)


def _ascii(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def _agree(a: _Name, b: _Name) -> bool:
    # Where the family name ends is often a guess, and some write it first.
    if "".join(a.given + a.family) in ("".join(b.given + b.family), "".join(b.family + b.given)):
        return True
    ours, theirs = ([word for word in name.family if word not in _PARTICLES] or name.family for name in (a, b))
    same_family = "".join(a.family) == "".join(b.family) or bool({*ours} & {*theirs})
    # Of two family names, as in Spanish, one may have been taken for a given name.
    if not (same_family or ours[0] in b.given[1:] or theirs[0] in a.given[1:]):
        return False
    our_given, their_given = ([word for word in name.given if word not in _PARTICLES] for name in (a, b))
    return not our_given or not their_given or _given_agree(our_given, their_given)


def _given_agree(a: list[str], b: list[str]) -> bool:
    """Someone may go by a middle name."""
    if "".join(a) == "".join(b):
        return True
    if _same_given(a[0], b[0]):
        # J. A. is not J. B.
        return not (a[1:] and b[1:]) or not {word[0] for word in a[1:]}.isdisjoint(word[0] for word in b[1:])
    return any(
        one[0] in other or (len(other[0]) == 1 and _is_initial(one[0], other[1:])) for one, other in ((a, b), (b, a))
    )


def _is_initial(name: str, initials: list[str]) -> bool:
    return any(_same_given(name, each) for each in initials)


def _same_given(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    if long.startswith((short, _NICKNAMES.get(short, short))):
        return True
    if len(short) == 3 and len(long) > 5:
        return is_contraction(short, long)
    # Sergei and Sergey are one name, but Xiaoming and Xiaoping are two.
    return len(short) > 5 and _consonants(a) == _consonants(b) and SequenceMatcher(None, a, b).ratio() >= 0.8


def _consonants(name: str) -> str:
    """Those that every transliteration keeps."""
    return re.sub(r"(.)\1", r"\1", name.replace("ph", "f").replace("x", "ks").translate(_SPELLINGS))
