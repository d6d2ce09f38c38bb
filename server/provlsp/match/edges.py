"""What a quotation loses by starting or ending where it does. Only the text close to each edge is read."""

import re
from typing import NamedTuple

from provlsp.match import marks
from provlsp.match.figures import figure_goes_on, figure_starts_earlier
from provlsp.match.negations import is_negation
from provlsp.match.qualifiers import (
    CONDITIONS,
    CONDITIONS_AFTER_COMMA,
    DENIALS,
    EXCEPTIONS,
    IDIOMS,
    UNSPACED_CONDITION,
    closing,
    opening,
    words_of,
)
from provlsp.match.result import CaveatKind, Span

_REACH = 160
_QUOTED = 40
_STOPS = ".!?;:。！？؟।\t"
_CLAUSE_END = re.compile(rf"[{_STOPS},，、،()\[\]—–|•](?!\d)|\n(?=\s*\n| *[A-Z])")
_SENTENCE_END = re.compile(rf"[{_STOPS}](?!\w)|[。！？]|\n(?=\s*\n| *[A-Z])")
# A negation reaches over these to what follows: not yet, never been, not thought to be.
_LIGHT = """
    a an the be been being to have yet even ever always longer very quite at all so too in any way of them these
    considered deemed thought believed expected found shown proven known likely going able allowed seem appear
    mehr immer sehr ganz als plus encore toujours très été être es está son fue ha sido è sono é foi muy molto meer
    altijd är er var jest był была был было будет является
"""
_LIGHT_WORDS = frozenset(_LIGHT.split())
_THAT = frozenset(["that", "dass", "que", "che", "dat", "att", "że", "že", "что", "що", "أن"])
# These negate a noun, and with it what is said of the noun.
_DETERMINERS = re.compile(r"no|neither|kein\w*|geen|aucune?|ning[uú]n[ao]?|nessun[ao]?|nenhuma?|ingen|inga")
# These follow the verb that they negate. Others open a phrase of their own, and take nothing from the words before.
_AFTER_THE_VERB = re.compile(r"nicht|nichts|niemals|niet|nooit|pas|jamais|inte|ikke|aldri?g?|değil\w*|नहीं|نہیں|না|নয়")
_AUXILIARY = re.compile(r"(?i)\b(?:is|are|was|were|do|does|did|has|have|had|can|may|must|will|shall|[cw]ould|should)$")
_DOUBTS = frozenset(["deny", "denying", "denied", "doubt", "dispute", "forget"])
_INTERRUPTED = re.compile(
    r"(?i)\b(?:is|are|was|were|do|does|did|has|have|will|can) ?(?:not|never), (?:\w+ ){0,3}\w+, \Z"
)
# They only lead in to what the speaker holds to be so.
_IN_A_MANNER_OF_SPEAKING = (
    r"(?i)if (?:you|we|one|I)(?:['’]\w+)? (?:\w+ )?"
    r"(?:ask|look|think|consider|compare|like|want|will|remember|recall|read|may|honest)"
)
#: Fewer words than these name a thing, and state nothing that a condition could limit.
_SHORTEST_CLAUSE = 4
_FAR_FROM = re.compile(r"(?i)\bfar from \Z")
_A_PLACE = re.compile(r"(?:the|an?|any|its|their|his|her|our|home)\b|[A-Z]")
_UNSPACED_BEFORE = re.compile(
    r"(?:[并並绝絕从從]?[不没沒无無未][是有会會能可再法得要应應该該太曾]{1,2}|ไม่(?:ได้|ใช่|มี|เคย))$"
)
_UNSPACED_AFTER = re.compile(
    r"(?:わけ|こと|と)?(?:で|じゃ)?[はも]?(?:あり|い|し|でき|られ|され)?(?:ない|なかった|ません)"
    r"|지?[는도]? ?(?:않|못하|못했|없|아니)\w*"
)


class Loss(NamedTuple):
    """Words beside a quotation that change its sense, and the place to which its edge has to move to take them in."""

    kind: CaveatKind
    edge: int


def lost_before(text: str, span: Span) -> Loss | None:
    """What stands just before the span and belongs to it."""
    low = max(span[0] - _REACH, 0)
    before, quoted = marks.blanked(text[low : span[0]]), marks.blanked(text[span[0] : min(span[0] + _QUOTED, span[1])])
    # The first character of the quotation shows whether a line end before it starts something new.
    sentence = _last_start(_SENTENCE_END, before + quoted[:1], len(before))
    if sentence == len(before):
        return None
    near = max(sentence, len(before) - _QUOTED)
    if (at := figure_starts_earlier(before[near:].replace("\n", " "), quoted)) is not None:
        return Loss("figure", low + near + at)
    clause = max(_last_start(_CLAUSE_END, before, len(before)), sentence)
    if (at := _negation_before(before[clause:], quoted, before)) is not None:
        return Loss("negation", low + clause + (at if len(before) - clause > 60 else 0))
    lead = before[sentence:]
    if denial := _INTERRUPTED.search(lead) or (_FAR_FROM.search(lead) if not _A_PLACE.match(quoted) else None):
        return Loss("negation", low + sentence + denial.start())
    is_clause = len(quoted.split()) >= _SHORTEST_CLAUSE
    if lead.rstrip().removesuffix(" then").endswith(",") and lead.count(",") == 1:
        is_if = is_clause and opening(lead, CONDITIONS) and not opening(lead, IDIOMS)
        if opening(lead, EXCEPTIONS) or (is_if and not re.match(_IN_A_MANNER_OF_SPEAKING, lead)):
            return Loss("condition", low + sentence)
    # All of what is only supposed: if |the piers are rotten|, we must rebuild.
    last = lead.rsplit(None, 1)[-1] if is_clause and lead.strip() else ""
    if last.lower() in ("if", "unless", "whether") and any(stop in text[span[1] - 1 : span[1] + 1] for stop in ",.;?"):
        return Loss("condition", low + before.rindex(last))
    return None


def lost_after(text: str, span: Span) -> Loss | None:
    """What stands just after the span and belongs to it."""
    end = span[1]
    quoted, after = marks.blanked(text[max(end - _QUOTED, span[0]) : end]), marks.blanked(text[end : end + _REACH])
    quoted = quoted.rstrip()
    if not quoted or quoted[-1] in ".!?。！？":
        return None
    is_joined = after.startswith(";") and opening(after[1:].lstrip(), EXCEPTIONS)
    stop = _SENTENCE_END.search(after, 1 if is_joined else 0)
    rest = after[: stop.start() if stop else None].replace("\n", " ")
    if not rest.strip():
        return None
    padding = max(len(rest) - len(rest.lstrip()) - 1, 0)
    if length := figure_goes_on(quoted, rest[padding:]):
        return Loss("figure", end + padding + length)
    whole = end + len((rest if stop or len(after) < _REACH else rest.rpartition(" ")[0] or rest).rstrip())
    words = rest.lstrip(" ,;،(—–-")
    after_comma = "," in quoted[-1] + rest[: len(rest) - len(words)]
    is_condition = opening(words, CONDITIONS) or (after_comma and opening(words, CONDITIONS_AFTER_COMMA))
    if (is_condition and not opening(words, IDIOMS)) or UNSPACED_CONDITION.match(rest):
        return Loss("condition", whole)
    if words.startswith(("until ", "till ")) and _ends_denying(text[max(end - _REACH, span[0]) : end]):
        return Loss("condition", whole)
    return Loss("negation", whole) if quoted[-1] not in ",;:" and _negation_after(quoted, rest) else None


def fair_span(text: str, span: Span) -> Span:
    """The span, widened until it loses nothing at either edge."""
    for _ in range(8):
        before, after = lost_before(text, span), lost_after(text, span)
        if not before and not after:
            break
        span = before.edge if before else span[0], after.edge if after else span[1]
    return span


def _last_start(ends: re.Pattern[str], text: str, limit: int) -> int:
    """Where the last sentence or clause starts, at `limit` or before."""
    start = max((end.end() for end in ends.finditer(text) if end.end() <= limit), default=0)
    return limit - len(text[start:limit].lstrip())


def _negation_before(clause: str, quoted: str, context: str) -> int | None:
    if not clause.isascii() and (unspaced := _UNSPACED_BEFORE.search(clause)):
        return unspaced.start()
    if (at := closing(clause, DENIALS)) is not None:
        # "Never failed to" denies nothing, and "no evidence" may be the subject of the quoted verb.
        return None if any(is_negation(word[0].lower()) for word in words_of(clause[:at])[-2:]) else at
    words = words_of(clause)[-7:]
    keys = [word[0].lower() for word in words]
    for index in reversed(range(len(words))):
        if not is_negation(keys[index]):
            continue
        start, between = words[index].start(), keys[index + 1 :]
        rest = clause[start:] + quoted
        if opening(rest, IDIOMS) or re.match(r"N[oO] *\d", rest) or keys[index - 1 : index] == ["or"]:
            return None
        if keys[index] == "no" and re.search("[ãõ]", context + quoted):  # in Portuguese, "in the"
            return None
        weighty = [key for key in between if key not in _LIGHT_WORDS and not key.endswith("ly")]
        reports = bool(between) and between[-1] in _THAT and len(weighty) <= 3
        is_subject = len(weighty) == 1 and index == 0 and _DETERMINERS.fullmatch(keys[index])
        is_either = len(weighty) == 2 and between[-1] == "or"
        if reports and not _DOUBTS.isdisjoint(between):
            return None
        return start if not weighty or reports or is_subject or is_either else None
    return None


def _ends_denying(quoted: str) -> bool:
    """What is not so until some time is so after it."""
    clause = _CLAUSE_END.split(marks.blanked(quoted).rstrip(" ,"))[-1]
    return any(is_negation(word[0].lower()) for word in words_of(clause))


def _negation_after(quoted: str, rest: str) -> bool:
    """Whether a negation follows that belongs to the quoted verb: is | not safe, fährt | nicht, 安全 | ではない."""
    if not rest.isascii() and _UNSPACED_AFTER.match(rest):
        return True
    clause = _CLAUSE_END.split(rest, maxsplit=1)[0].strip()
    first = clause.split(None, 1)[0].lower() if clause else ""
    if not first or not is_negation(first) or opening(clause, IDIOMS):
        return False
    return first == clause.lower() or bool(_AUXILIARY.search(quoted) or _AFTER_THE_VERB.fullmatch(first))
