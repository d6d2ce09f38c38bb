"""Words that are in the source, and still mislead."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from provlsp.match import marks
from provlsp.match.edges import Loss, lost_after, lost_before
from provlsp.match.interruptions import Around, uninterrupted
from provlsp.match.ladder import may_have_ellipsis, placed
from provlsp.match.negations import negations
from provlsp.match.omissions import hidden_in
from provlsp.match.prepared import Place, Placed, SearchText
from provlsp.match.qualifiers import CONDITIONS, DENIALS, UNSPACED_CONDITION, holds
from provlsp.match.result import NOTE_BRACKETS, Caveat, CaveatKind, Comparison, Span, shortened
from provlsp.match.values import changed_value

_MAX_PLACES = 50
_MAX_MENDS = 8
_SHOWN_WORDS = 3
#: Stands for the quotation among the writer's own words.
_HERE = "\n"


class _Flaw(NamedTuple):
    """A caveat without its wording, and the quotation with this one flaw mended."""

    caveat: Caveat
    mended: str


def misleading(source: SearchText, expected: str, comparison: Comparison, statement: str = "") -> Caveat | None:
    """Why a text that was found still misleads. None if it does not, or if it stands fairly somewhere else.

    `statement` is the writer's sentence, which may itself supply the "not" or the "million" that the quotation lacks.
    """
    if not comparison.passed or comparison.span is None or comparison.rung not in ("contains", "normalized"):
        return None
    editorial = NOTE_BRACKETS in comparison.notes
    own_words = statement.replace(expected, _HERE)
    if editorial or may_have_ellipsis(expected):
        pieces = _placed(source, expected, editorial)
    else:
        pieces = [Placed((0, len(expected)), Place(*comparison.span, comparison.notes))]
    flaw = next(_flaws(source, expected, pieces, own_words), None)
    if flaw is None:
        return None
    if len(pieces) == 1:
        span = pieces[0].span
        others = (place for place in source.places(expected[slice(*span)].strip(" .,;:…")) if not place.refusal)
        for place in islice(others, _MAX_PLACES):
            if not any(_flaws(source, expected, [Placed(span, place)], own_words)):
                return None
    return flaw.caveat._replace(wording=_mended(source, flaw.mended, own_words, editorial))


def _placed(source: SearchText, expected: str, editorial: bool) -> list[Placed]:
    # A quotation that is whole but for the writer's closing comma has no note to say so.
    return (not editorial and placed(expected, source)) or placed(expected, source, editorial=True)


def _mended(source: SearchText, wording: str, own_words: str, editorial: bool) -> str:
    """Mend one flaw after another. Only a wording that is found, and has none left, is offered."""
    for _ in range(_MAX_MENDS):
        if not wording or not (pieces := _placed(source, wording, editorial)):
            break
        if (flaw := next(_flaws(source, wording, pieces, own_words), None)) is None:
            return wording
        wording = flaw.mended
    return ""


def _flaws(source: SearchText, expected: str, pieces: list[Placed], own_words: str) -> Iterator[_Flaw]:
    text = source.text
    # The numeric profile asks for numbers alone, which claim nothing about the words around them.
    if not pieces or source.letters.rules.numbers_only:
        return
    for (start, end), place in pieces:
        quoted, passage = expected[start:end], text[place.start : place.end]
        if struck := _struck(source, quoted, place):
            yield _Flaw(struck.caveat, struck.mended and expected[:start] + struck.mended + expected[end:])
        elif value := changed_value(quoted, passage, place.notes):
            caveat = Caveat("value", f"the source has {shortened(value)}, which is another value", place[:2])
            yield _Flaw(caveat, expected[:start] + _words(passage) + expected[end:])
    if "[" in expected:
        yield from _swapped(text, expected, pieces)
    first, last = pieces[0], pieces[-1]
    if (loss := _lost(lost_before, text, first.place[:2])) and not _said(
        loss, text, first.place.start, own_words, expected[: first.span[0]]
    ):
        lost = _words(text[loss.edge : first.place.start])
        shown = lost.lstrip() + _head(text, first.place)
        message = f"it {'starts inside a figure' if loss.kind == 'figure' else f'leaves out a {loss.kind}'}"
        caveat = Caveat(loss.kind, f"{message}: the source says {shortened(shown, 160)}", (loss.edge, last.place.end))
        yield _Flaw(caveat, lost.lstrip() + expected[first.span[0] :].lstrip(" .…"))
    for one, other in pairwise(pieces):
        gap = text[one.place.end : other.place.start]
        if kind := _hidden(text, one, other, expected[one.span[1] : other.span[0]]):
            shown = _tail(text, one.place) + _words(gap) + _head(text, other.place)
            message = (
                f"it leaves out {'part of ' * (kind == 'figure')}a {kind}: the source says {shortened(shown, 160)}"
            )
            mended = expected[: one.span[1]].rstrip() + _words(gap) + expected[other.span[0] :].lstrip()
            yield _Flaw(Caveat(kind, message, (one.place.start, other.place.end)), mended)
    if (loss := _lost(lost_after, text, last.place[:2])) and not _said(
        loss, text, last.place.end, own_words, expected[last.span[1] :]
    ):
        lost = _words(text[last.place.end : loss.edge])
        shown = _tail(text, last.place) + lost
        message = f"it {'ends inside a figure' if loss.kind == 'figure' else f'stops before a {loss.kind}'}"
        caveat = Caveat(
            loss.kind, f"{message}: the source says {shortened(shown, 160)}", (first.place.start, loss.edge)
        )
        kept = expected[: last.span[1]].rstrip()
        yield _Flaw(caveat, (kept if text[last.place.end - 1] in ".,;:…" else kept.rstrip(" .,;:…")) + lost.rstrip())


def _swapped(text: str, expected: str, pieces: list[Placed]) -> Iterator[_Flaw]:
    from provlsp.match.editorial import swaps

    for (low, high), (start, end) in swaps(text, expected, pieces):
        raw = text[start:end]
        theirs, span = _words(raw), (end - len(raw.lstrip()), start + len(raw.rstrip()))
        what = f"stands where the source has {shortened(theirs)}"
        if not theirs.strip():
            what, span = "adds what the source does not say", (pieces[0].place.start, pieces[-1].place.end)
        caveat = Caveat("bracket", f"{shortened(expected[low:high])} {what}", span)
        yield _Flaw(caveat, (expected[:low] + theirs + expected[high:]).strip())


def _lost(find: Callable[[str, Span], Loss | None], text: str, span: Span) -> Loss | None:
    """In a PDF, the word beside a quotation may stand on another page."""
    around = Around(text, span)
    loss = find(around.text, around.span)
    return loss and loss._replace(edge=around.original(loss.edge))


def _hidden(text: str, one: Placed, other: Placed, joint: str) -> CaveatKind | None:
    """What is lost between two pieces. `joint` is what the quotation has there."""
    start, end = one.place.end, other.place.start
    if not text[start:end].strip():
        return None
    after, before = _lost(lost_after, text, (one.place.start, start)), _lost(lost_before, text, (end, other.place.end))
    for loss, at in ((after, start), (before, end)):
        # A loss that begins within the gap is in the gap; one that reaches over it is quoted in the other piece.
        if loss and _is_in_gap(loss, text[start:end]) and not _said(loss, text, at, "", joint):
            return loss.kind
    kind = hidden_in(marks.without_asides(uninterrupted(text[start:end])))
    return kind if kind and not _says(kind, joint) else None


def _is_in_gap(loss: Loss, gap: str) -> bool:
    is_unspaced = loss.kind == "condition" and UNSPACED_CONDITION.search(gap) is not None
    return loss.kind == "figure" or _says(loss.kind, gap) or is_unspaced


def _said(loss: Loss, text: str, at: int, own_words: str, brackets: str) -> bool:
    """Whether the writer gives what was lost, outside the quotation or in its brackets."""
    lost = _words(text[min(at, loss.edge) : max(at, loss.edge)]).strip()
    if loss.kind == "figure":
        return re.search(rf"(?i)(?<![^\W\d]){re.escape(lost)}(?![^\W\d])", f"{own_words} {brackets}") is not None
    if (is_bracketed := _says(loss.kind, brackets)) or not own_words:
        return is_bracketed
    from provlsp.match.supplied import gives_condition, gives_negation

    before, _, after = own_words.partition(_HERE)
    return gives_condition(own_words, lost) if loss.kind == "condition" else gives_negation(before, after)


def _says(kind: CaveatKind, words: str) -> bool:
    if kind == "condition":
        return holds(words, CONDITIONS) or "until" in words
    return bool(words.strip()) and (bool(negations(words)) or holds(words, DENIALS) or "far from" in words)


def _struck(source: SearchText, quoted: str, place: Place) -> _Flaw | None:
    text = source.text
    if not (spans := marks.struck_in(text, place[:2])):
        return None
    whole: Span = min(spans[0][0], place.start), max(spans[-1][1], place.end)
    standing = marks.without_struck(text[slice(*whole)])
    wordings = (quoted, re.sub(r"[\[\]]", "", quoted))
    if any(any(SearchText(standing, source.profile).places(each.strip(" .,;:…"))) for each in wordings):
        return None
    words = marks.readable(text[spans[0][0] + 1 : spans[0][1] - 1])
    caveat = Caveat("struck", f"the source has struck out {shortened(words)}", whole)
    if not any(map(str.isalnum, standing)):
        return _Flaw(caveat, "")
    if whole[1] == spans[-1][1]:  # what replaces it comes next
        standing += re.split(r"[.,;!?](?!\d)|\n", marks.readable(text[whole[1] : whole[1] + 200]))[0]
    return _Flaw(caveat, _words(standing).strip())


def _words(passage: str) -> str:
    return re.sub(r"[ \t\r\n\f]+", " ", marks.without_asides(uninterrupted(passage)))


def _head(text: str, place: Place) -> str:
    return " ".join(_words(text[place.start : min(place.start + 40, place.end)]).split()[:_SHOWN_WORDS])


def _tail(text: str, place: Place) -> str:
    return " ".join(_words(text[max(place.end - 40, place.start) : place.end]).split()[-_SHOWN_WORDS:])
