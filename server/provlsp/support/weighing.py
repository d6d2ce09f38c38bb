"""Weighing a statement against its sources by their words alone. It is pure, and quick enough for each keystroke."""

import re
from collections.abc import Sequence
from itertools import pairwise

from provlsp.support import languages, polarity, scoring
from provlsp.support.folding import folded, joined
from provlsp.support.passages import Overlap, overlap, shown
from provlsp.support.result import MissingFigure, Passage, Question, Span, Support
from provlsp.support.source_text import SourceText
from provlsp.support.terms import Term, key_terms

#: A statement is weighed by so many characters at most. No sentence is longer.
LONGEST = 2000
# With fewer key words, as in "see the manual", nothing is claimed that words could weigh.
_FEWEST_TERMS = 3
# The most passages that a model reads.
_ASKED = 5
_TOO_FEW = "the statement has too few words to weigh"
# Apart, each can skip to its first character.
_DIGIT = re.compile(r"[0-9¼-¾⅐-⅞]")
_FIGURE_WORD = re.compile(
    r" (?:two|three|four|fi[vf]|six|seven|eigh|nin[et]|ten(?: |th|fold)|eleven|tw[ei]|thir|fort[yi]|hal[fv]|quarter"
    r"|hundred|thousand|dozen|[mb]illion|trillion|one per|doubl|tr[ie][pb]l|qu(?:adr|int)upl"
    r"|january|february|march|april|(?<=in )may|ju(?:ne|ly) |august|septem|octob|novem|decem"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
)


def weigh(statement: str, sources: Sequence[SourceText], unread: str = "") -> Support:
    """The sources back it together. `unread` is the reason why another of its sources has no text, if one has none."""
    if not any(source.words.strip() for source in sources):
        return Support("unchecked", reason=unread or "there is no text of a source to weigh it against")
    if len(statement) > LONGEST:
        return Support("unchecked", reason=f"the statement has over {LONGEST:,} characters")
    words = f" {folded(statement)} "
    language = languages.language_of(words)
    terms = key_terms(statement, language)
    if not terms:
        return Support("unchecked", reason=_TOO_FEW)
    found = overlap(terms, sources)
    may_have_figures = _DIGIT.search(words if statement.isascii() else words + statement) or _FIGURE_WORD.search(words)
    figures, fair, doubt = _figures(statement, terms, sources, found) if may_have_figures else ([], [], "")
    excused = (index for start, end in fair for index, term in enumerate(terms) if start <= term.start < end)
    found = found._replace(excused=frozenset(excused))
    score = scoring.by_words(
        scoring.gaps(terms, found, _split_names(words, terms, sources), has_wrong_figure=bool(figures))
    )
    reason = polarity.disagreement(words, terms, found.best, language or ("en" if words.isascii() else "zh"))
    if not polarity.is_grave(reason) and not figures:
        reason = doubt if polarity.is_grave(doubt) else reason or doubt
    if polarity.is_grave(reason) or figures:
        score = min(score, scoring.DOUBTFUL)
    passages = tuple(shown(sentence, terms, sources[sentence.source]) for sentence in found.best)
    lacking = [terms[index] for index in found.lacking]
    lacks_detail = any(term.is_detail for term in lacking)
    verdict = scoring.verdict_of(score, is_doubted=lacks_detail or bool(reason))
    obstacle = "" if verdict == "likely" else _obstacle(words, sources, unread)
    if not obstacle and len(terms) < _FEWEST_TERMS and not figures:
        obstacle = _TOO_FEW
    if obstacle:
        return Support("unchecked", passages=passages, reason=obstacle)
    missing, question = _missing(statement, lacking, figures), _question(statement, found, passages)
    return Support(verdict, round(score, 3), passages, missing, tuple(figures), reason, lacks_detail, question)


def _question(statement: str, found: Overlap, passages: Sequence[Passage]) -> Question | None:
    """Only the passages that each add a word: others mislead a model, and double its work."""
    covered: set[int] = set()
    needed: list[Passage] = []
    for sentence, passage in zip(found.best, passages, strict=True):
        if not covered.issuperset(sentence.held) and len(needed) < _ASKED:
            covered.update(sentence.held)
            needed.append(passage)
    texts = (passage.text.lstrip("# ") for passage in sorted(needed))
    premise = " ".join(text if text.endswith((".", "!", "?", '"', "。")) else f"{text}." for text in texts)
    return Question(premise, statement) if premise else None


def _split_names(words: str, terms: Sequence[Term], sources: Sequence[SourceText]) -> int:
    names = [
        words[first.start : second.end + 1]
        for first, second in pairwise(terms)
        if first.is_name and second.is_name and second.start == first.end + 1
    ]
    return sum(not any(name in each.words or name in each.about_words for each in sources) for name in names)


def _obstacle(words: str, sources: Sequence[SourceText], unread: str) -> str:
    """Why words that are missing would prove nothing."""
    if reason := unread or next((source.partial for source in sources if source.partial), ""):
        return reason
    if any(languages.differ(words, source.words) for source in sources):
        return "the statement and its source seem to be in different languages"
    return ""


def _figures(
    statement: str, terms: Sequence[Term], sources: Sequence[SourceText], found: Overlap
) -> tuple[list[MissingFigure], list[Span], str]:
    """Those that the sources lack, the spans of those that are not held against it, and the gravest doubt."""
    # Compiling their patterns takes as long as weighing a hundred statements.
    from provlsp.support.figures.phrases import judge_phrases
    from provlsp.support.figures.stated_amounts import judge_amounts
    from provlsp.support.figures.stated_dates import judge_dates
    from provlsp.support.figures.surroundings import Doubt, Surroundings

    around = Surroundings(statement, terms, sources, found)
    outcomes = [*judge_dates(around), *judge_amounts(around)]
    missing = sorted(each for each in outcomes if isinstance(each, MissingFigure))
    doubts = [each.reason for each in (*outcomes, *judge_phrases(statement, around)) if isinstance(each, Doubt)]
    counted = [*missing, *(each for each in outcomes if isinstance(each, Doubt) and each.is_counted)]
    fair = [each[:2] for each in outcomes if each not in counted]
    return missing, fair, max(doubts, key=polarity.is_grave, default="")


def _missing(statement: str, lacking: Sequence[Term], figures: Sequence[MissingFigure]) -> tuple[str, ...]:
    """Figures first, then names, then the other words."""
    absent = [figure[:2] for figure in figures if not figure.elsewhere]
    rest = [term for term in lacking if not any(each.start <= term.start < each.end for each in figures)]
    names = joined([term[:2] for term in rest if term.is_detail], statement)
    others = joined([term[:2] for term in rest if not term.is_detail], statement)
    return tuple(dict.fromkeys(statement[start:end] for start, end in [*absent, *names, *others]))
