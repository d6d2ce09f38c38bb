"""Where the credit at the end of a block quote starts, and what it quotes."""

import re

from provlsp.core.patterns import lazy_regex
from provlsp.match.negations import negations
from provlsp.prose.attribution import is_speech, is_title
from provlsp.prose.sentences import ASIDE
from provlsp.prose.statements import Passage, Quoted

CREDIT = (
    r"(?:(?:[—–―]|~(?! ?\d)|--?(?=\s|[A-Z]))(?! ?(?:and|but|or|yet|so|not|which|unless|if)\b)"
    r"|(?i:sources?|from|via|quelle|fuente|来源|出典)[:：])"
)
_CREDIT_LINE = lazy_regex(rf"\n[ \t]*{CREDIT}[^\n]*(?:\n[^\n]+)?\s*\Z")
_CREDIT_AFTER_A_STOP = lazy_regex(rf"(?<=[.!?\"”’»。])\s*{CREDIT}")
# A credit with no dash, less its link: "Jane Oake, …" or "…, 2024".
_NAME_BEFORE = lazy_regex(r"(?<=[.!?\"”’»。])\s*\n((?:[A-Z][\w.'’-]*+,? ){0,5})\Z")
_DATE_AFTER = lazy_regex(r"(?:, (?:\w++,? ){0,2}\d{4})?\W*+")
# A credit with no link, after the last stop: "Jane Oake", "— Jane Oake, chief inspector", "(Jane Oake, 2024)".
_NAME = r"(?:[A-Z]\.|(?:Dr|Mrs?|Ms|Prof)\.|[A-ZÀ-Þ][\w'’-]*+)"
_OF_A_NAME = rf"(?:{_NAME}|van|von|der?|of|the|at|for|and|&|\d{{4}}|chief|senior|former|head|lead|deputy|chair)"
_BARE_NAME = lazy_regex(
    rf"(?<=[.!?\"”’»。])[ {ASIDE}]*+(?P<credit>(?:\n\s*+\(?|(?<=\s)(?:[—–―]|--?) ?|\()"
    rf"(?!(?:In|On|At|By|For|And|But|If|It|We|All|Only)\b){_NAME}(?: {_OF_A_NAME}){{0,4}} {_NAME}"
    rf"(?:,(?: {_OF_A_NAME}| [a-z]{{3,}}(?:[eo]r|ist|ent|ian|man)){{1,6}}){{0,2}}(?:\)\.?)?)[\s{ASIDE}]*\Z"
)
LONGEST_CREDIT = 400


def credit_start(passage: Passage) -> int:
    """Where a block quote's own words end."""
    prose = passage.prose
    near_end = max(len(prose) - LONGEST_CREDIT, 0)
    if line := _CREDIT_LINE.search(prose, near_end):
        return line.start()
    if not passage.markers:
        return _before_a_name(prose, near_end)
    last = passage.markers[-1]
    if credits := list(_CREDIT_AFTER_A_STOP.finditer(prose, near_end, last.start)):
        return credits[-1].start()
    name = _NAME_BEFORE.search(prose, near_end, last.start)
    if name and _DATE_AFTER.fullmatch(prose, last.end) and "," in (name[1] or prose[last.end :]):
        return name.start()
    lead = prose[: last.start]
    words = lead.rstrip(" \t\n—–―-")
    stands_apart = lead[len(words) :].strip(" ") and not re.search(r"\w", prose[last.end :])
    return len(words) if words and stands_apart else _before_a_name(prose, near_end)


def _before_a_name(prose: str, near_end: int) -> int:
    name = _BARE_NAME.search(prose, near_end)
    return name.start("credit") if name and not negations(name["credit"]) else len(prose)


def quoted_in_credit(passage: Passage, end: int, markers: tuple[int, ...]) -> tuple[list[Quoted], list[Quoted]]:
    """What the credit itself quotes, and its other long phrases. Most words in quotation marks there are titles."""
    prose, said, aside = passage.prose, [], []
    for first, last in passage.quoted:
        if first < end or any(passage.markers[n].end >= last - 1 for n in passage.markers_in(end, first + 2)):
            continue
        words, before = passage.quotation(first + 1, last - 1), prose[end:first]
        if not words.text or is_title(words.text):
            continue
        is_led = words.text[0].islower() or before.rstrip().endswith(":")
        if is_led and is_speech(words.text, before, prose[last:]) and words.text.count(" ") > 1:
            said.append(Quoted(words, False, markers))
        else:
            aside.append(Quoted(words, False, ()))
    return said, aside
