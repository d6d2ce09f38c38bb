"""Quotations fitted to a writer's sentence: [t]he, [sic], [the ferry] for "it", a few words beside an ellipsis."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from provlsp.match import marks
from provlsp.match.edges import lost_after, lost_before
from provlsp.match.ellipsis import ELLIPSIS, MIN_PIECE, Elided
from provlsp.match.figures import quantities
from provlsp.match.negations import are_opposites, negations
from provlsp.match.omissions import SENTENCE_END
from provlsp.match.prepared import Place, Placed
from provlsp.match.profiles import EXCERPT, fold
from provlsp.match.result import Span, shortened
from provlsp.match.scripts import UNSPACED, count_words
from provlsp.match.swaps import OPEN_ENDED, brings_its_own, only_qualifies, says_otherwise, subject_of

#: A bracket stands for at most this many words of the source.
MAX_REPLACED = 8
#: A piece of under `MIN_PIECE` characters is at most this far from its neighbours, and in their sentence.
NEAR = 200
_LETTERS = rf"(?:[^\W{UNSPACED}]|['’](?=[\w\[]))"
_BRACKETED = rf"(?<![^\W{UNSPACED}]){_LETTERS}{{0,40}}(?:\[[^\[\]]{{0,200}}\]{_LETTERS}{{0,40}})+"
_ROUND_REMARK = r"\((?:sic|emphasis (?:added|mine|ours|in (?:the )?original))\)"
_JOINT = re.compile(f"{ELLIPSIS.pattern}|{_ROUND_REMARK}|{_BRACKETED}")
_REMARK = re.compile(rf"(?i){_ROUND_REMARK}|\[\s*(?:sic!?|(?:my |our )?(?:emphas[ie]s|italics)\b[^\[\]]{{0,30}})\s*\]")
_OMITTED = re.compile(r"(?i)\[[^\[\]]{0,40}\bomitted\]")
_DENIAL = re.compile(r"(?i)\b(?:rarely|seldom|(?:fail|refus|declin)(?:e|e?s|ed|ing)? to|den(?:y|ies|ied)|unable)\b")
_CLAUSE_END = re.compile(r"[.,;:!?](?!\d)|[\n。，；：！？]")
_MAX_ANCHORS = 50


class Edited(Elided):
    """As `Elided`, and a bracket stands for a few words of the source, or for none."""

    def _split(self) -> list[Span]:
        expected = self._expected
        pieces = []
        for start, end in self._between(_JOINT):
            # Punctuation beside a gap belongs to the writer's sentence.
            words = re.sub(r"^(?:[.,;:]*\s+)+", "", expected[start:end]) if start else expected[start:end]
            if any(map(str.isalnum, words)):
                pieces.append((end - len(words), end - len(words) + len(words.rstrip(" \n.,;:"))))
        own = sum(len(fold(expected[slice(*piece)], EXCERPT)) for piece in pieces)
        added = sum(len(_inserted(joint[0])) for joint in _JOINT.finditer(expected))
        # Words that are mostly the writer's own are found anywhere.
        return pieces if 2 * own >= added else []

    def _search(self) -> list[Placed] | None:
        found = next(filter(None, (self._follow(0, None, within=window) for window in self._windows())), None)
        return found and self._with_edges(found)

    def _windows(self) -> Iterator[Span | None]:
        """Where the first piece may start. A short one stands all over the text, so the longest is looked for first."""
        longest = max(self._pieces, key=lambda piece: piece[1] - piece[0])
        if longest == self._pieces[0] or self._pieces[0][1] - self._pieces[0][0] >= MIN_PIECE:
            yield None
            return
        reach = self._pieces.index(longest) * NEAR + 2 * longest[0]
        for place in islice(self._source.places(self._expected[slice(*longest)]), _MAX_ANCHORS):
            yield max(place.start - reach, 0), place.start

    def _fault(self, previous: Placed | None, piece: Placed) -> str | None:
        if piece.place.refusal:
            return super()._fault(previous, piece)
        fault = self._joint_fault(previous, piece) if previous else self._edge_fault(piece, leading=True)
        return fault or (self._edge_fault(piece, leading=False) if piece.span[1] == self._pieces[-1][1] else None)

    def _joint_fault(self, previous: Placed, piece: Placed) -> str | None:
        joint = self._expected[previous.span[1] : piece.span[0]].strip(" \n,;:")
        raw = self._source.text[previous.place.end : piece.place.start]
        gap, inserted = marks.without_asides(raw), _inserted(joint)
        if ELLIPSIS.search(joint) or _OMITTED.search(joint):
            is_short = min(end - start for start, end in (previous.span, piece.span)) < MIN_PIECE
            if is_short and (len(gap) > NEAR or SENTENCE_END.search(gap)):
                return f"a piece of fewer than {MIN_PIECE} characters is not in the sentence of the piece beside it"
            return _added(joint, inserted, gap) or (None if negations(inserted) else self._gap_fault(previous, piece))
        if _same(inserted, marks.readable(raw)) or _same(inserted, gap) or _same(joint, gap):
            return None
        most = MAX_REPLACED if inserted or "[]" in joint else 0
        if count_words(re.sub(r"(?<!\S)\W+(?!\S)", "", gap), most + 1) > most:
            return f"{shortened(joint)} stands where the source has {shortened(gap)}"
        return _added(joint, inserted, gap) or _hidden(joint, inserted, gap)

    def _edge_fault(self, piece: Placed, *, leading: bool) -> str | None:
        """At an edge, nothing shows how many words a bracket stands for, so it is held against the nearest ones."""
        joint, beside = self._edge(piece, leading=leading)
        if not (inserted := _inserted(joint)) or _same(inserted, self._text(beside(len(inserted.split())))):
            return None
        if fault := _added(joint, inserted, self._text(beside(len(inserted.split()) + 2))):
            return fault
        if ELLIPSIS.search(joint):
            return None
        nearest = self._text(beside(1))
        loss = (lost_before if leading else lost_after)(self._source.text, piece.place[:2])
        if loss and loss.kind != "condition":
            nearest = self._text((loss.edge, piece.place.start) if leading else (piece.place.end, loss.edge))
        elif re.search(r"[.,;:!?]\s*$" if leading else r"^\s*[.,;:!?]", nearest) or negations(nearest):
            return None
        return _hidden(joint, inserted, nearest)

    def _edge(self, piece: Placed, *, leading: bool) -> tuple[str, "_Beside"]:
        joint = self._expected[: piece.span[0]] if leading else self._expected[piece.span[1] :]
        return joint.strip(" \n,;:").removesuffix("." * (".." not in joint)), _Beside(
            self._source.text, piece.place, leading
        )

    def _text(self, span: Span) -> str:
        return marks.without_asides(self._source.text[slice(*span)])

    def _with_edges(self, pieces: list[Placed]) -> list[Placed]:
        """A bracket at an edge that spells the source's own words, as [t]he does, is part of the passage."""
        for index, leading in ((0, True), (-1, False)):
            (start, end), place = pieces[index]
            joint, beside = self._edge(pieces[index], leading=leading)
            low, high = beside(len(_inserted(joint).split()))
            if _inserted(joint) and _same(_inserted(joint), words := self._source.text[low:high]):
                if leading:
                    pieces[index] = Placed((0, end), place._replace(start=low))
                else:
                    high -= len(words) - len(words.rstrip(".,;:!?"))
                    pieces[index] = Placed((start, len(self._expected)), place._replace(end=high))
        return pieces


def swaps(text: str, expected: str, pieces: list[Placed]) -> Iterator[tuple[Span, Span]]:
    """Each bracket that puts other words for the source's, or qualifies them: its span, and theirs in `text`."""
    for one, other in pairwise([None, *pieces, None]):
        low, high = one.span[1] if one else 0, other.span[0] if other else len(expected)
        joint = expected[low:high]
        if "[" not in joint or not (inserted := _inserted(joint)):
            continue
        gap = one.place.end if one else pieces[0].place.start, other.place.start if other else pieces[-1].place.end
        start, end = gap
        if ELLIPSIS.search(joint) or _OMITTED.search(joint):
            if one and (lost := _replaced(text, expected, one, other, joint)):
                yield (low, high), lost
                continue
            end = start
        elif one and not other and _is_open_ended(expected[slice(*one.span)]):
            start, end = _Beside(text, one.place, False)(len(inserted.split()))
            end = start + len(_CLAUSE_END.split(text[start:end])[0])
        elif other and not one:
            start, end = _Beside(text, other.place, True)(4)
            clause = _CLAUSE_END.split(text[start:end])[-1]
            start = end - len(clause) + clause.rfind((subject_of(clause).split() or [""])[0])
        if says_otherwise(inserted, marks.without_asides(text[start:end]).strip()):
            yield (low, high), (start, end)
        elif only_qualifies(inserted, text[max(gap[0] - NEAR // 2, 0) : gap[1] + NEAR // 2]):
            yield (low, high), gap


def _replaced(text: str, expected: str, one: Placed, other: Placed | None, joint: str) -> Span | None:
    """What is left out, if a bracket beside the ellipsis takes its place with a word of its own."""
    start, is_open = one.place.end, _is_open_ended(expected[slice(*one.span)])
    end = other.place.start if other else start + len(_CLAUSE_END.split(text[start : start + NEAR])[0])
    gap = marks.without_asides(text[start:end])
    # Between two sentences, a writer needs words to join them.
    if not is_open and (not other or SENTENCE_END.search(gap)):
        return None
    beside = gap.split()[:3] if ELLIPSIS.search(joint, joint.find("]") + 1) else gap.split()[-3:]
    return (start, end) if brings_its_own(_inserted(joint), gap, " ".join(beside)) else None


def _is_open_ended(piece: str) -> bool:
    last = piece.split()[-1].lower()
    return last in OPEN_ENDED or bool(quantities(last))


class _Beside:
    """Gives the span of so many words before or after a place."""

    def __init__(self, text: str, place: Place, leading: bool) -> None:
        self._text, self._place, self._leading = text, place, leading

    def __call__(self, count: int) -> Span:
        start, end = self._place[:2]
        low, high = (max(start - NEAR, 0), start) if self._leading else (end, end + NEAR)
        words = list(re.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+").finditer(self._text, low, high))
        if self._leading:
            return (words[-count:][0].start() if words and count else start), start
        return end, (words[:count][-1].end() if words and count else end)


def _inserted(joint: str) -> str:
    """The words that a reader takes from what stands between two pieces."""
    for remark in (_REMARK, _OMITTED, ELLIPSIS):
        joint = remark.sub(" ", joint)
    return re.sub(r"[\[\]]", "", joint).strip(" \n.,;:")


def _same(one: str, other: str) -> bool:
    return fold(one, "latin-alnum") == fold(other, "latin-alnum")


def _added(joint: str, inserted: str, theirs: str) -> str | None:
    if what := _lacking(inserted, theirs) or ("a negation" if are_opposites(inserted, theirs) else None):
        return f"{shortened(joint)} adds {what}"
    for word in re.findall(_BRACKETED, _REMARK.sub(" ", joint)):
        # The letters outside the brackets, as in walk[ed], are quoted like any others.
        kept = [part for part in re.split(r"\[[^\[\]]*\]", word) if part.isalnum()]
        if any(fold(part, EXCERPT) not in fold(theirs, EXCERPT) for part in kept):
            return f"{shortened(word)} stands where the source has {shortened(theirs)}"
    return None


def _hidden(joint: str, inserted: str, theirs: str) -> str | None:
    what = _lacking(theirs, inserted)
    return what and f"{shortened(joint)} hides {what}: {shortened(theirs)}"


def _lacking(one: str, other: str) -> str | None:
    """What one text has that the other lacks."""
    if len(negations(one) + _DENIAL.findall(one)) > len(negations(other) + _DENIAL.findall(other)):
        return "a negation"
    # "One" and "ones" are mostly pronouns, which is what a bracket is there to replace.
    ours, theirs = (quantities(re.sub(r"(?i)\b(?:this|that|the) one\b", "", text)) for text in (one, other))
    return "a figure" if set(ours) - set(theirs) else None
