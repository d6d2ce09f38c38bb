"""Whether two texts that have the same skeleton also say the same."""

import re

from provlsp.match import gaps, marks
from provlsp.match.characters import SHIFTED_DIGITS, Alphabet, alphabet
from provlsp.match.result import NOTE_CASE, NOTE_HYPHENATION, NOTE_SUPERSCRIPT

# Text is wrapped inside a word only where no space comes for a long way: a URL, or a Latin name in Japanese.
_UNBROKEN = 30
# A page's foot and the next one's head, once left out, may come after the line end.
_LINE_END_HYPHEN = re.compile(f" ?- *\n[\n {marks.MAYBE_SPACE}{marks.JOINABLE}]*")


class Wording:
    """A text as solid characters, and the gap that stands before each (by index)."""

    __slots__ = ("gaps", "letters", "solid", "text")

    def __init__(self, text: str, letters: Alphabet) -> None:
        self.text, self.letters = text, letters
        folded = gaps.with_gaps(text, letters)
        self.solid = letters.ordered(letters.gap.sub("", folded))
        self.gaps: dict[int, str] = {}
        removed = 0
        for gap in letters.gap.finditer(folded):
            self.gaps[gap.start() - removed] = gap[0]
            removed += len(gap[0])

    def meaning(self, index: int, gap: str | None = None) -> str:
        """The normal form of the gap before this solid character, or of another gap in its place."""
        before, after = self.solid[max(index - gaps.CONTEXT, 0) : index], self.solid[index : index + gaps.CONTEXT]
        ends = next(
            (step for step in range(1, len(after)) if self.gaps.get(index + step, "").strip(marks.MAYBE_SPACE)), None
        )
        return gaps.meaning(self.gaps.get(index, "") if gap is None else gap, before, after[:ends], self.letters.rules)


def agreement(expected: Wording, passage: str, *, from_markup: bool = False) -> list[str] | None:
    """What has to be overlooked for the passage to say what is expected, as notes. None if it says something else."""
    source = Wording(passage, expected.letters)
    notes = _solids_agree(expected, source, from_markup)
    if notes is None:
        return None
    for index in expected.gaps.keys() | source.gaps.keys():
        if expected.gaps.get(index) == source.gaps.get(index) or expected.meaning(index) == source.meaning(index):
            continue
        if _is_hyphenation(source, expected, index) or _is_hyphenation(expected, source, index):
            notes.append(NOTE_HYPHENATION)
        elif not _is_layout(expected, source, index):
            return None
    rules = expected.letters.rules
    cased = alphabet(rules._replace(case=False))
    if rules.case and cased.skeleton(expected.text).replace("ς", "σ") != cased.skeleton(passage).replace("ς", "σ"):
        notes.append(NOTE_CASE)
    return list(dict.fromkeys(notes))


def _solids_agree(expected: Wording, source: Wording, from_markup: bool) -> list[str] | None:
    if expected.solid == source.solid:
        return []
    if len(expected.solid) != len(source.solid):
        return None
    notes = []
    requoted = False
    capitals_explain_it = _dotless_i_agrees(expected.text, source.text)
    by_markup = _shifted_by_markup(source)
    for index, (ours, theirs) in enumerate(zip(expected.solid, source.solid, strict=True)):
        if ours == theirs:
            continue
        if {ours, theirs} == {"'", '"'}:
            # After a digit it is feet or inches, unless it closes a quotation that was opened in the other style.
            if not requoted and source.solid[index - 1 : index].isdigit():
                return None
            requoted = True
        elif {ours, theirs} == {"i", "ı"}:
            if not capitals_explain_it:
                return None
        elif theirs in SHIFTED_DIGITS and ours.isdecimal() and (from_markup or index in by_markup):
            notes.append(NOTE_SUPERSCRIPT)
        else:
            return None
    return notes


def _dotless_i_agrees(one: str, other: str) -> bool:
    """In Turkish, I is the capital of ı; i and ı are two letters."""
    ours, theirs = (re.findall("[iıIİ]", text) for text in (one, other))
    return len(ours) == len(theirs) and all(
        "ı" not in pair or set(pair) <= {"ı", "I"} for pair in zip(ours, theirs, strict=True)
    )


def _shifted_by_markup(source: Wording) -> set[int]:
    """The indexes of the solid characters that `<sup>` or `<sub>` shifted."""
    indexes: set[int] = set()
    end = 0
    for piece in source.text.split(marks.SHIFTED)[:-1]:
        end += len(source.letters.skeleton(piece))
        run = piece[len(piece.rstrip(f"{SHIFTED_DIGITS}⁺⁻₊₋⁽⁾.,")) :]
        indexes.update(range(end - len(source.letters.skeleton(run)), end))
    return indexes


def _is_hyphenation(broken: Wording, whole: Wording, index: int) -> bool:
    """Whether one text breaks a word at the end of a line where the other has it in one piece."""
    return (
        broken.letters.rules.typography
        and _LINE_END_HYPHEN.fullmatch(broken.gaps.get(index, "")) is not None
        and index not in whole.gaps
        and 0 < index < len(broken.solid)
        and not broken.solid[index - 1].isdigit()
        and broken.solid[index].isalpha()
    )


def _is_layout(expected: Wording, source: Wording, index: int) -> bool:
    """Whether the gaps differ only as two honest copies of one page can."""
    rules = expected.letters.rules
    ours, theirs = expected.gaps.get(index, ""), source.gaps.get(index, "")
    if not 0 < index < len(source.solid):
        return False
    if rules.spacing == "loose" and ours.strip(" ") == "\n" and not theirs and _unbroken(source, index) >= _UNBROKEN:
        return True
    # A browser copies each token of a formula on a line of its own: 10⁶ as 10 6, and −4 as − 4.
    if ours.isspace() and not theirs and index in _shifted_by_markup(source):
        return True
    if theirs.endswith("- " + marks.JOINABLE) and source.meaning(index, theirs[:-2]) == expected.meaning(index):
        return True
    # A compound or a range that is broken at its own hyphen.
    if theirs[:1] == "\n" and not ours and source.solid[index - 1] == "-" and index - 1 not in source.gaps:
        return index > 1 and source.solid[index - 2].isalnum()
    if source.solid[index].isdigit() and source.solid[index - 1] in "0123456789.,-":
        return False
    if marks.JOINABLE in theirs and not ours and "-" not in theirs:
        return True
    if marks.MAYBE_SPACE in theirs and source.meaning(index, theirs + " ") == expected.meaning(index):
        return True
    # Punctuation that is ignored may have stood for a space (well-known) or for nothing (e-mail).
    meanings = {expected.meaning(index), source.meaning(index)}
    return (
        rules.punctuation
        and meanings == {"", " "}
        and bool((ours + theirs).strip())
        and not source.solid[index].isdigit()
    )


def _unbroken(wording: Wording, index: int) -> int:
    """The length of the stretch without white space that holds this place, as far as it matters."""
    low, high = max(index - _UNBROKEN, 0), min(index + _UNBROKEN, len(wording.solid))
    spaces = [at for at in range(low, high) if not {" ", "\n"}.isdisjoint(wording.gaps.get(at, ""))]
    return min((at for at in spaces if at > index), default=high) - max(
        (at for at in spaces if at < index), default=low
    )
