"""Sentences that stayed while the claim IDs in them went."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from provlsp.core.findings import Finding
from provlsp.core.gate import Change, Tree
from provlsp.core.gate_rules import EVIDENCE_WEAKENED
from provlsp.core.text import Location, TextFile
from provlsp.core.wording import listed
from provlsp.library.model import mentions
from provlsp.library.model.layout import LibraryFiles
from provlsp.library.model.ledger import Ledger
from provlsp.library.project import Library
from provlsp.match.likeness import Candidates
from provlsp.prose.loose import beyond, sentences_in, text_of


class _Sentence(NamedTuple):
    text: str
    ids: frozenset[str]
    location: Location


def dropped_mentions(change: Change) -> Iterator[Finding]:
    # A ledger that is still there, and is not checked, has its own finding.
    ledgers = {each.anchor for each in change.after.of(Library)}
    libraries = [
        each
        for each in change.before.projects
        if change.now(each.anchor) in ledgers or not change.after.files.exists(change.now(each.anchor))
    ]
    before, after = _citing(change.before._replace(projects=libraries)), _citing(change.after)
    held = {change.now(path) for path in before}
    others = [path for path in change.unchecked if path not in after and (path in change.edited or path in held)]
    edited = [path for path in after if path in change.edited]
    if not before or not (others or edited):
        return
    earlier = [path for path in before if change.now(path) not in after or change.now(path) in change.edited]
    uncited = [change.then(path) for path in (*others, *edited) if path not in held]
    old = _sentences(change.before, earlier, uncited)
    new = _sentences(change.after, edited, others)
    candidates = Candidates((each.text, each) for each in beyond(new, old, lambda each: each[:2]))
    for sentence in beyond(old, new, lambda each: each[:2]):
        kept = candidates.nearest(sentence.text)[1] if sentence.ids else None
        if kept and kept.ids < sentence.ids:
            lost = sorted(sentence.ids - kept.ids)
            message = f"This sentence has lost its citation of {listed(lost)}. Cite it, or remove the claim."
            if reason := change.hidden_by(kept.location.source.path):
                message = f"This sentence rests on {listed(lost)}, and its file is {reason}. Undo that."
            elif lost[0] in kept.location.text and not ledgers:
                message = f"This sentence rests on {listed(lost)}, and its ledger is gone. Restore that."
            yield EVIDENCE_WEAKENED.at(kept.location, message, lost[0])


def _citing(tree: Tree) -> list[str]:
    found: dict[str, None] = {}
    for library in tree.of(Library):
        context = tree.context(library.home)
        found |= {file.path: None for file in mentions.documents(context, library.layout, library.others(context))}
    return [path for path in found if not path.lower().endswith("unresolved-claims.md")]


def _sentences(tree: Tree, checked: Iterable[str], unchecked: Iterable[str]) -> list[_Sentence]:
    """An ID that no ledger has, or in a file that no library reads, is no citation."""
    files = [(text_of(tree.files, path), True) for path in checked]
    files += [(text_of(tree.files, path), False) for path in unchecked]
    ledgers = (LibraryFiles(library.layout, tree.files).ledger for library in tree.of(Library))
    known = {name for ledger in ledgers if isinstance(ledger, Ledger) for name in ledger.ids}
    return [each for file, is_checked in files if file for each in _sentences_of(file, known if is_checked else ())]


def _sentences_of(file: TextFile, known: Collection[str]) -> Iterator[_Sentence]:
    marks = [_with_brackets(each.location) for each in mentions.mentions_in(file)]
    cited = [each for each in reversed(mentions.citations(file)) if each.id in known]
    for text, location in sentences_in(file, marks=marks):
        ids = set()
        while cited and cited[-1].location.start < location.end:
            ids.add(cited.pop().id)
        yield _Sentence(text, frozenset(ids), location)


def _with_brackets(location: Location) -> Location:
    source, start, end = location
    before, after = source.text[max(start - 3, 0) : start], source.text[end : end + 3]
    return source.at(start - len(before) + len(before.rstrip("[(^`*")), end + len(after) - len(after.lstrip("])`*")))
