"""Citations by author and year: `(Müller & de Wit, 2019; Lee 2021, p. 5)` and `Lee et al. (2021)`."""

import re
import unicodedata
from collections.abc import Iterator

from provlsp.core.months import MONTH_OF
from provlsp.core.patterns import lazy_regex

_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?\b"
_PARTICLE = r"(?:van|von|de|der|den|del|della|di|da|du|la|le|ten|ter|al|el|bin|dos)"
_WORD = r"[^\W\da-z_][\w'’.-]{0,40}"
_NAME = rf"(?:{_PARTICLE}\s){{0,2}}{_WORD}"
_GROUP = lazy_regex(rf"[(\[（][^()\[\]（）]{{0,400}}?{_YEAR}[^()\[\]（）]{{0,400}}[)\]）]")
_CITED = lazy_regex(
    rf"\s*(?:(?i:see(?: also)?|e\.g\.,?|cf\.|vgl\.|as cited in)\s)?({_NAME}(?:\s(?:(?:of|for|on"
    rf"|the)\s)?{_NAME}){{0,5}})"
    rf"((?:,\s{_NAME}){{0,6}},?\s(?:&|and|und|y)\s{_NAME}|,?\set\sal\.?)?(,?)\s({_YEAR}(?:,\s?{_YEAR}){{0,9}})"
    r"(?:[,:]\s?(?:pp?\.|para\.|ch\.|S\.)?\s?\d[\d–, -]{0,20})?\s*"
)
_YEAR_ALONE = lazy_regex(rf"\(({_YEAR})(?:[,:][^()]{{1,20}})?\)")
_TELLER = lazy_regex(
    rf"(?<![\w'’-])({_NAME})((?:,\s{_NAME}){{0,4}},?\s(?:&|and)\s{_NAME}|\set\sal\.?|\sand\scolleagues)?(?:['’]s)?\s\Z"
)
_TIMES = frozenset([*MONTH_OF, "spring", "summer", "fall", "winter"])


def name_key(name: str, year: str) -> str:
    """By the family name's last word, which is all that the ways of writing a name agree on."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    words = re.findall(r"\w+", re.sub(r"['’]s\Z", "", plain).casefold())
    return f"{words[-1] if words else ''} {year}"


def author_years(text: str) -> Iterator[tuple[int, int, tuple[str, ...], bool]]:
    """Start, end, each work as "name<tab>year", and whether it could as well be something else with a date."""
    for group in _GROUP.finditer(text):
        if alone := _YEAR_ALONE.fullmatch(group[0]):
            if teller := _TELLER.search(text, max(group.start() - 120, 0), group.start()):
                names = [teller[1]]
                # In "However, Lee and Kim (2021)" the first word is no author.
                names += re.findall(rf",\s({_NAME})", teller[2] or "")[:1]
                yield *group.span(), (f"{'|'.join(names)}\t{alone[1]}",), "et" not in (teller[2] or "").split()
            continue
        cited = [found for part in group[0][1:-1].split(";") if (found := _CITED.fullmatch(part))]
        cited = [found for found in cited if found[1].lower().rstrip(".") not in _TIMES or found[2] or found[3]]
        if cited:
            works = tuple(f"{found[1]}\t{year}" for found in cited for year in re.findall(_YEAR, found[4]))
            yield *group.span(), works, not all(found[2] or found[3] for found in cited)
