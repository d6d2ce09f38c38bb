"""Whether a bracket in a quotation says who or what is meant, as [the ferry] for "it" does, or says something else."""

import re

from provlsp.match.likeness import words

# They point at something, which a bracket may name.
_POINTING = """
    i me we us you he him she her it they them this that these those here there now then today yesterday tomorrow
    tonight so such which who whom what one ones both former latter last next ago myself ourselves itself himself
    herself themselves mine ours yours theirs thing things
    ich wir er sie ihn ihm ihr ihnen uns mich mir dies das hier dort heute gestern je nous vous il ils elle elles
    lui eux cela ceci celui celle ici hier ella ellos ellas esto eso aqui hoy ayer ele ela eles isso isto esso loro hij
    zij het они она оно это его него нее них здесь сегодня
"""
_DETERMINING = """
    the a an my our your his her its their this that these those der die das dem den des ein eine einen einem einer
    diese dieser dieses diesem diesen mein meine unser unsere sein seine ihre le la les un une ce cet cette ces mon
    notre nos son leur el los las una este esta nuestro nuestra
"""
# A sentence's grammar may ask for another of these.
_GRAMMAR = "am is are was were be been being has have had having do does did of to in on at by as and s re ve ll d m"
_FORMS = """
    will/would/shall can/could may/might go/goes/went/gone take/took make/made say/said see/saw/seen come/came give/gave
    get/got find/found think/thought know/knew rise/rose fall/fell grow/grew keep/kept leave/left pay/paid run/ran
    tell/told write/wrote hold/held lead/led buy/bought sell/sold feel/felt bring/brought begin/began become/became
    win/won lose/lost meet/met speak/spoke seek/sought stand/stood choose/chose man/men woman/women person/people
"""
# By themselves they explain nothing, and change how much, how often, how surely or when.
_QUALIFYING = """
    only merely almost nearly partly partially mostly largely slightly somewhat less least more most very too highly
    extremely completely entirely fully totally little few some many all every always often sometimes occasionally
    usually allegedly supposedly reportedly apparently seemingly falsely wrongly illegally deliberately knowingly
    possibly probably perhaps certainly definitely unlikely may might could must should formerly once against if until
"""
# They join the pieces of a shortened sentence, or lead a phrase that explains one.
_JOINING = """
    but or nor yet for from with into about over under after before during while when where because since although
    though however also thus therefore including namely like than whose will would can said says added adding e i
    und aber oder dass et mais que y pero
"""
_JOINERS = frozenset(_JOINING.split())
_QUALIFIERS = frozenset(_QUALIFYING.split())
_POINTERS, _DETERMINERS = frozenset(_POINTING.split()), frozenset(_DETERMINING.split())
_EMPTY = _POINTERS | _DETERMINERS | frozenset(_GRAMMAR.split())
_BASE = {form: forms.split("/")[0] for forms in _FORMS.split() for form in forms.split("/")}
_UNSPACED_POINTER = re.compile("[它他她这這那其该該此我你彼私]|[こそあ][れのこ]")
_RANKING = re.compile(r"\w{3,}est|best|worst|most|least|first|only")
#: A passage that ends in one of these is not complete, so a bracket after it stands for the words that follow.
OPEN_ENDED = (_EMPTY - _POINTERS) | {"very", "for", "from", "with", "than", "will"}


def says_otherwise(inserted: str, replaced: str) -> bool:
    """Whether `replaced` has a word of substance that `inserted` neither keeps nor merely explains."""
    # A negation that comes or goes is refused before this is asked.
    ours, theirs = (words(re.sub(r"(?i)n['’]t\b|\b(?:not|no)\b", "", each)) for each in (inserted, replaced))
    lost = [word for word in theirs if word not in _EMPTY and not any(_is_form_of(word, own) for own in ours)]
    if not lost or (ours and set(ours) <= _POINTERS) or _UNSPACED_POINTER.search(replaced):
        return False
    # A short word of a language that is not listed is most likely a pronoun; one in capitals is being spelt out.
    if (len(theirs) == 1 and len(lost[0]) < (3 if replaced.isascii() else 4)) or replaced.isupper():
        return False
    if any(map(_RANKING.fullmatch, lost)):
        return True
    names = bool(ours) and (ours[0] in _DETERMINERS or inserted[0].isupper())
    points = theirs[0] in _POINTERS or (theirs[0] in _DETERMINERS and theirs[0] not in ("a", "an"))
    return not (points and (names or theirs[0] in ("last", "next", "this")))


def brings_its_own(inserted: str, left_out: str, beside: str) -> bool:
    """Whether a bracket by an ellipsis has no word of those `left_out`, and explains no pronoun `beside` it."""
    ours, theirs = ([word for word in words(each) if word not in _EMPTY] for each in (inserted, left_out))
    if not ours or not theirs or not (inserted.islower() and inserted.isascii()):
        return False
    opening = words(inserted)[0]
    if opening in _DETERMINERS or opening in ("of", "to", "in", "on", "at", "by", "as") or ours[0] in _JOINERS:
        return False
    return _POINTERS.isdisjoint(words(beside)) and not any(_is_form_of(own, word) for own in ours for word in theirs)


def only_qualifies(inserted: str, around: str) -> bool:
    """Whether it is nothing but a word such as [only] or [allegedly], which the source does not have `around` there."""
    added = set(words(inserted)).difference(_GRAMMAR.split())
    if not added or not added <= _QUALIFIERS or "May" in inserted:
        return False
    return {_BASE.get(word, word) for word in added}.isdisjoint(_BASE.get(word, word) for word in words(around))


def subject_of(before: str) -> str:
    """The words that a bracket at the start of a quotation stands for, out of those of the clause before it."""
    last = before.split()[-4:]
    starts = [at for at, word in enumerate(last) if not (_POINTERS | _DETERMINERS).isdisjoint(words(word)[:1])]
    return " ".join(last[starts[-1] if starts else -1 :])


def _is_form_of(one: str, other: str) -> bool:
    one, other = (_BASE.get(word) or _BASE.get(word.removesuffix("s"), word) for word in (one, other))
    stem = max(min(len(one), len(other)) - 2, 3)
    return one[:stem] == other[:stem]
