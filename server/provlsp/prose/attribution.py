"""Whether words in quotation marks are given as a source's own, judged by the words around them.

The cues are English, with the commonest verbs of a few other languages. Without a cue, length decides.
"""

import re
from typing import Literal

from provlsp.core.patterns import lazy_regex
from provlsp.match.scripts import count_words
from provlsp.prose.blocks import MASK
from provlsp.prose.sentences import ASIDE

#: `said` has a verb of saying. `set-off` has only its length or its place to go by.
#: An `aside` is a quotation only if the source nearly has it, and a `title` never is.
Standing = Literal["said", "set-off", "doubtful", "aside", "title"]

_SAYS = (
    r"(?:sa(?:ys?|id|ying)|wr(?:ites?|ote|iting|itten)|t(?:ells?|old)|f(?:inds?|ound)|reads?"
    r"|puts? it|has it|holds?|held"
    r"|(?:stat|not|argu|conclud|observ|declar|describ|emphasi[sz]|acknowledg|conced|announc|promis|advis|quot|defin"
    r"|characteri[sz]|urg|prais|criticis|criticiz|continu|requir|provid|rul|summari[sz]|fram"
    r"|estimat|pledg)(?:e[sd]?|ing)"
    r"|(?:explain|add|warn|claim|report|insist|remark|assert|stress|caution|recommend|suggest|comment|recall|complain"
    r"|contend|maintain|confirm|affirm|predict|lament|post|tweet|respond|answer|doubt|mention|highlight)(?:s|ed|ing)?"
    r"|admit(?:s|ted|ting)?|quip(?:s|ped)?|(?:repl|testif|specif|clarif)(?:y|ie[sd])|point(?:s"
    r"|ed)? out|according to|per"
    r"|in (?:\w+ ){0,2}words|sagte?|schr(?:eibt|ieb)|heißt es|laut|erklärte?|dit|écrit|selon|déclaré?|dijo|dice|según"
    r"|afirm[aóo]u?|escribi[óo]|disse|segundo|scrive|secondo|сказала?|пишет|заявила?)"
)
_SPEECH = lazy_regex(rf"(?i)\b{_SAYS}\b|表示|指出|写道|认为|说|称|述べ|と語|によると|밝혔|말했")
_JUST_SAID = lazy_regex(
    rf"(?i)\b{_SAYS}(?: that| it| this| simply| bluntly| plainly)?[\s,:{ASIDE}]*\Z|[说道示出称][：:，]?\Z"
)
_SAID_AFTER = lazy_regex(rf"(?i)[\s,{ASIDE}]*(?:[^\s.;]+\s){{0,5}}?{_SAYS}\b|と(?:述べ|語|話|書)")
_SAID_NEXT = lazy_regex(
    r"(?i)[\s,]*(?:(?!while|whereas|but|and)\w+\s){0,3}?(?:sa(?:ys|id)|wr(?:ites|ote)|told|according to)\b"
)
_IMAGINED = lazy_regex(
    r"(?i)(?:\b(?:might|may|could|would|can|will|should|(?<!on )to|you|we|I|an? user|someone|essentially|basically"
    r"|effectively|like|than|of|if)\s(?:\w+ly\s|just\s|then\s)?"
    r"(?:ask|say|typ|tell|think|wonder|respond|repl|answer|search|prompt|writ|call|request)\w*(?:\s\w+){0,3}"
    r"|\b(?:i\.e\.|imagine|suppose|scenario|prompts?|quer(?:y|ies)|commands?|instructions?|your \w+|instead of"
    r"|rather than|not just|so-called|(?:be|are|is) told))[\s,:(]*\Z"
)
# Real speech, whatever leads to it: "asked to respond he said", "had this to say".
_DID_SAY = lazy_regex(r"(?i)\b(?:said|wrote|stated|(?<=writing )it says|this to say|so far as to say)[\s,:]*\Z")
_INSTANCED = lazy_regex(r"(?i)\b(?:e\.g\.|such as|like|for instance|examples?|questions?|ask(?:s|ing)?)[\s,:(]*\Z")
_JUDGED = lazy_regex(r"(?i)\b(?:call(?:s|ed|ing)|deem\w*|brand\w*|label\w*|consider\w*|dismiss\w*|hail\w*|asked)\b")
# "Called it" and "called the plan a" lead to somebody's verdict, where "is called" leads to a name.
_VERDICT = lazy_regex(
    r"(?i)\b(?:called|calling|described|branded) (?:it|them|him|her|(?:the|this|that) \w+(?: \w+)??) (?:as )?(an? )?\Z"
)
_NAMED = lazy_regex(
    r"(?i)\b(?:(?:so-)?call(?:s|ed)?|term(?:s|ed)?|dubbed|(?:nick)?named|label(?:l?ed|s)?|coined"
    r"|(?:known|referred to) as"
    r"|(?:concept|notion|idea|doctrine|principle|kind|sort|form|era|culture|policy|policies|strategy|sense|state|theory"
    r"|myth|problem|use) of|words?|phrase|slogan|motto|tagline|mantra|meaning|means?)(?: the| an?| this| it)?[\s,:]*\Z"
)
_TITLED = lazy_regex(r"(?i)\b(?:(?:en)?titled|headlined|see(?: also)?|click|select),?\s*\Z")
_A_WORK = lazy_regex(
    r"(?i)\b(?:paper|article|report|book|essay|study|post|chapter|section|course|talk|video|song|film|episode|guide"
    r"|series|survey|piece|memo|page|heading|button|tab|option|menu)(?: is| called| named)?\s\Z"
)
_SAID_IN = lazy_regex(r"(?i)\b(?:according to|(?:said|says|wrote|writes|stated|states) in) (?:[\w'’-]+ ){2,4}\Z")
# The short words that a title leaves in lower case.
_MINOR = lazy_regex(r"an?|the|and|but|n?or|for|yet|so|as|at|by|i[ns]|o[fn]|off|to|up|vs|via|per")
_DETERMINED = lazy_regex(
    r"(?i)(?:\b(?:the|an?|this|these|those|its|their|his|her|our|your|any|each|every|no)|\w['’]s)"
    r"(?: (?!that\b|is\b|are\b|was\b|as\b)[a-z-]+(?<!s)(?<!ed))? \Z"
)
_NOUN_FOLLOWS = lazy_regex(
    r" (?!(?:and|or|but|that|which|who|to|of|in|on|at|by|for|with|from|as|due|because|when|while|if"
    r"|is|are|was|were|after"
    r"|before|than|since|until|without|during)\b)[a-z]"
)
_EDITED = lazy_regex(r"\[[^\]]{1,80}\]|…|\. ?\. ?\.")
_LISTED = lazy_regex(rf"[\s,{ASIDE}]*(?:(?:and|or|vs\.?|versus|&)\s)?")
_LONGEST_TITLE = 16


def standing(words: str, before: str, after: str, previous: tuple[str, Standing] | None) -> Standing:
    """`before` and `after` are the rest of the sentence. `previous` is the text since its last quoted words."""
    length = count_words(re.sub(r"(?<!\S)[^\w\s]+(?!\S)", "", words.replace(MASK, "x").replace(ASIDE, "")), 40)
    near = before[before.find(" ", -60) + 1 :] if len(before) > 60 else before
    is_said = bool(_JUST_SAID.search(near))
    if _TITLED.search(near):
        return "aside" if words[:1].islower() else "title"
    if words[:1].isupper() and _A_WORK.search(near):
        is_last = _SAID_IN.search(near) and not re.search(r"\w", after)
        return "doubtful" if is_last and length > 4 and not is_title(words) else "title"
    if is_title(words) and not (is_said and length > 3) and not (_SAID_AFTER.match(after) and _is_a_clause(words)):
        return "title"
    if length < 2 or (_IMAGINED.search(near) and not _DID_SAY.search(near)):
        return "aside"
    if length < 5 and (verdict := _VERDICT.search(near)) and (verdict[1] or re.match("an? ", words)):
        return "doubtful"
    if length == 2:
        return "doubtful" if is_said or _SAID_NEXT.match(after) else "aside"
    if previous and previous[1] in ("aside", "title") and _LISTED.fullmatch(previous[0]) and length < 12:
        return "aside"
    if is_said or _SAID_NEXT.match(after):
        return "said" if length > 3 else "doubtful"
    is_reported = bool(_SPEECH.search(before) or _SAID_AFTER.match(after))
    if _INSTANCED.search(near):
        return "doubtful" if length > 7 and not words.rstrip().endswith("?") else "aside"
    is_judged = bool(_JUDGED.search(near))
    if _NAMED.search(near):
        return "doubtful" if length > 5 or (length > 3 and (is_judged or is_reported)) else "aside"
    if _DETERMINED.search(near) and length < 8 and not re.match(r"(?:an?|the|not) ", words):
        is_meant = is_reported or is_judged or length > 4
        return "doubtful" if is_meant and not _NOUN_FOLLOWS.match(after) else "aside"
    if before.endswith("(") and after.startswith(")"):
        return "doubtful" if is_reported else "aside"
    stands_alone = not re.search(r"\w[^\w:|：]*\Z", near) and not re.match(r"[^|\w]*\w", after)
    if words.rstrip().endswith("?") and not is_reported:
        return "doubtful" if stands_alone or is_judged else "aside"
    if length > 4 and (is_reported or stands_alone or _EDITED.search(words) or length > 9):
        return "said" if is_reported else "set-off"
    if length > 4 or is_reported or is_judged or stands_alone or re.match(rf"[\s.,]*{ASIDE}", after):
        return "doubtful"
    return "doubtful" if length > 3 and not _NOUN_FOLLOWS.match(after) else "aside"


def is_speech(words: str, before: str, after: str) -> bool:
    """The stricter test for a note or a list of sources, where quotation marks mostly hold titles."""
    is_said = _JUST_SAID.search(before) or _SAID_NEXT.match(after)
    return bool(is_said or (words[:1].islower() and _SPEECH.search(before)))


def is_said_next(before: str) -> bool:
    """Whether it ends so that nothing but somebody's own words would follow."""
    return _DID_SAY.search(before) is not None or re.search(r"\b(?:says|writes|states)[\s,:]*\Z", before) is not None


def standing_in_a_note(kind: Standing, words: str, before: str, after: str, *, follows_source: bool) -> Standing:
    """In a note or a list of sources. `kind` is what the words would be in the text."""
    if is_speech(words, before, after):
        return kind
    length = count_words(words, _LONGEST_TITLE + 1)
    if kind == "title" or not (words[:1].islower() or length > _LONGEST_TITLE or follows_source):
        return "title"
    # A title comes before its address; what comes after it, and is long or a sentence, is taken from the page.
    if not follows_source or length < 5:
        return "aside"
    is_led = re.search(r"[:(—–-]\s*\Z", before) and (length > 7 or words[-2:-1] == ".")
    return "doubtful" if is_led or (words[:1].islower() and kind != "aside") else "aside"


def is_close(words: str, similarity: float) -> bool:
    """Whether words that did not look like a quotation are so near to a source's that they are one."""
    return can_be_close(words) and similarity >= 0.75


def can_be_close(words: str) -> bool:
    return count_words(words, 5) >= 5


def is_near_by_chance(words: str, *, sure: bool) -> bool:
    """A few words that may be no quotation are nearly in any long text."""
    return not sure and len(words.split()) < 6 and words.isascii()


def reports_speech(sentence: str) -> bool:
    """Whether it gives anything as what someone says, finds or writes."""
    return _SPEECH.search(sentence) is not None


def _is_a_clause(words: str) -> bool:
    """Names and German nouns give a sentence a title's capitals, but it keeps its short words in lower case."""
    return sum(word.islower() and not _MINOR.fullmatch(word) for word in re.findall(r"[^\W\d_][\w'’-]*", words)) > 1


def is_title(words: str) -> bool:
    initials = [word[0] for word in re.findall(r"[^\W\d_][\w'’-]*", words)[1:] if len(word) > 3 or word[0].isupper()]
    capitals = sum(map(str.isupper, initials))
    return not words[:1].islower() and capitals > 0 and capitals >= 0.8 * len(initials) and not words.isupper()
