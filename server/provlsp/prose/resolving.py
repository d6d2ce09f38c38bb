"""What each marker of a document points to."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence

from provlsp.core.text import Location
from provlsp.core.wording import clipped
from provlsp.prose.addresses import address_of
from provlsp.prose.author_year import name_key
from provlsp.prose.bibliography import Bibliography
from provlsp.prose.blocks import Block, Body
from provlsp.prose.listings import author_keys, sources_of
from provlsp.prose.lists import Part
from provlsp.prose.markers import Candidate, scan
from provlsp.prose.model import Problem, Source

Sources = tuple[Source, ...]

_LEFTOVER = (
    "This is a chat tool's citation mark, and the file does not say what it points to. Export the report with its "
    "links (as a Word file, or with the copy button under the answer), or put the source's address here."
)


class _Numbering:
    """Lists may stand after each section and start again from 1. A marker takes the first that ends after it."""

    def __init__(self) -> None:
        self._lists: list[dict[str, Sources]] = []
        self._ends: list[int] = []

    def __bool__(self) -> bool:
        return bool(self._lists)

    def add(self, label: str, sources: Sources, at: int, follows_one: bool) -> None:
        if not self._lists or (label in self._lists[-1] and not follows_one):
            self._lists.append({})
            self._ends.append(at)
        # Two entries of one list with one number: either may be meant.
        self._lists[-1][label] = self._lists[-1].get(label, ()) + sources
        self._ends[-1] = at

    def get(self, label: str, at: int) -> Sources | None:
        return self._lists[min(bisect_left(self._ends, at), len(self._ends) - 1)].get(label) if self._lists else None


class Resolver:
    def __init__(
        self, parts: Sequence[Part], bibliography: Bibliography, numbered: Callable[[], Mapping[str, Source]]
    ) -> None:
        self.problems: list[Problem] = []
        self.missing: list[Source] = []
        #: What each entry, note and definition lists, by its place among the parts.
        self.listed: dict[int, Sources] = {}
        self._bibliography = bibliography
        self._numbers, self._notes = _Numbering(), _Numbering()
        self._keys: dict[str, Sources] = {}
        self._authors: dict[str, Sources] = {}
        self._defined: dict[str, Location] = {}
        for at, part in enumerate(parts):
            if part.role in ("entry", "definition"):
                self._list(at, part, at - 1 in self.listed)
        if not self._numbers and any(part.block.body.derive(_cites_numbers) for part in parts):
            beside = numbered()
            self.listed[-1] = tuple(beside.values())
            for number, source in beside.items():
                self._numbers.add(number, (source,), len(parts), True)
        previous: Sources = ()
        for at, part in enumerate(parts):
            if part.role == "note":
                is_same = re.match(r"(?i)\W*(?:ibid|id\.|ebd)", part.block.body.text)
                sources = self.listed[at] = previous if is_same else self._noted(at, part.block)
                self._notes.add(part.label.lower(), sources, at, at - 1 in self.listed)
                previous = sources or previous
        texts = (
            [part.block.body.derive(scan).candidates for part in parts if part.role == "text"]
            if self._has_lists
            else []
        )
        kinds = {each.kind for found in texts for each in found if not each.doubtful or each.kind == "raised"}
        self._cites_by_name = bool(self._authors) and kinds <= {"author-year", "link", "note"} and not self._numbers
        self.has_bare_digits = (
            self._has_lists
            and (self._numbered("1", 0) is not None)
            and _mostly_digits([part.block for part in parts if part.role == "text"])
        )

    @property
    def _has_lists(self) -> bool:
        return bool(self._numbers or self._notes or self._authors)

    def _list(self, at: int, part: Part, follows_one: bool) -> None:
        block, label = part.block, part.label
        key = label.removeprefix("@") if label and (block.kind == "entry" or label[0] == "@") else None
        sources = self.listed[at] = sources_of(block, key)
        if key:
            self._keys[key] = sources
        elif label.isdigit():
            self._numbers.add(label, sources, at, follows_one)
        if part.role == "definition" and sources:
            self._defined.setdefault(block.body.marks[0].value, sources[0].location)
        else:
            for name in block.body.derive(author_keys):
                self._authors[name] = self._authors.get(name, ())[-20:] + sources

    def _noted(self, at: int, block: Block) -> Sources:
        own = tuple(
            source._replace(location=self._defined[source.url]) if source.url in self._defined else source
            for source in sources_of(block)
        )
        cited = [each for each in block.body.derive(scan).candidates if each.kind in ("key", "name", "author-year")]
        others = tuple(
            source for each in cited for name in each.names for source in self._named(each, name, at, block) or ()
        )
        return tuple(source for source in own if not others or source.url or source.entry or source.doi) + others

    def resolve(self, candidate: Candidate, at: int, block: Block, is_alone: bool) -> Sources | None:
        """None if it is no marker after all. `is_alone` if its block has no marker of another kind."""
        kind = candidate.kind
        if kind == "link":
            return self._link(candidate, block)
        found = [self._named(candidate, name, at, block) for name in candidate.names]
        if None not in found and found:
            return found[0] if len(found) == 1 else tuple(source for each in found for source in each or ())
        is_reported = self._must_resolve(candidate, is_alone)
        if not is_reported and (kind != "author-year" or not any(found)):
            return None
        location = block.at(candidate.written or block.body.written(candidate.start, candidate.end))
        if kind == "leftover":
            self.problems.append(Problem("leftover", location, _LEFTOVER))
        elif is_reported:
            missing = [name for name, each in zip(candidate.names, found, strict=True) if each is None]
            self.problems.append(Problem("unresolved", location, self._why(kind, missing)))
            if kind in ("key", "name"):
                self.missing += [
                    Source(f"entry:{key}", location, key=key, label=key, is_missing=True) for key in missing
                ]
        return tuple(source for each in found for source in each or ())

    def is_remark(self, candidate: Candidate, at: int) -> bool:
        return candidate.kind == "note" and self._notes.get(candidate.names[0].lower(), at) == ()

    def _link(self, link: Candidate, block: Block) -> Sources:
        address = address_of(link.names[0])
        location = None if link.address else self._defined.get(link.names[0])
        location = location or block.at(link.address or link.written or block.body.written(link.start, link.end))
        return (address.source(location, block.body.text[link.start : link.end]),) if address else ()

    def _numbered(self, number: str, at: int) -> Sources | None:
        return self._numbers.get(number, at) or self._notes.get(number, at) or None

    def _named(self, candidate: Candidate, name: str, at: int, block: Block) -> Sources | None:
        if candidate.kind == "note":
            noted = self._notes.get(name.lower(), at)
            return self._numbers.get(name, at) if noted is None else noted
        if candidate.kind == "author-year":
            people, _, year = name.partition("\t")
            return next(filter(None, (self._authors.get(name_key(each, year)) for each in people.split("|"))), None)
        if candidate.kind not in ("key", "name"):
            return self._numbered(name, at)
        if name in self._keys:
            return self._keys[name]
        location = block.at(block.body.written(candidate.start, candidate.end))
        if address := address_of(name.removeprefix("url:")):
            return (address.source(location, key=name),)
        if source := self._bibliography.get(name):
            return (source,)
        if re.match(r"(?i)(?:isbn|pmcid|pmc|wikidata):", name):
            return (Source(f"entry:{name}", location, key=name, label=name),)
        return None

    def _must_resolve(self, candidate: Candidate, is_alone: bool) -> bool:
        match candidate.kind:
            case "author-year":
                return self._cites_by_name and is_alone and not candidate.doubtful
            case "number" if candidate.doubtful:
                return bool(self._numbers) and len(candidate.names) == 1
            case "name" if candidate.doubtful:
                return self._bibliography.is_named and bool(re.search(r"\d{4}", candidate.names[0]))
        return not candidate.doubtful

    def _why(self, kind: str, names: list[str]) -> str:
        shown = clipped(", ".join(re.sub(r"(?:\|.*)?\t", " ", name) for name in names), 80)
        if kind in ("key", "name"):
            return f"No entry has the key {shown}. {self._bibliography.remedy(names[0], bool(self._keys))}"
        if kind == "note":
            return f"The note [^{shown}] is not defined. Add it, with the source's address."
        if kind == "author-year":
            return f"The list of references has no entry for {shown}. Add it, or correct the name or the year."
        if self._numbers:
            return f"The list of sources has no number {shown}. Add the entry, or correct the number."
        return (
            f"[{shown}] points to a list of sources, and the document has none. Add one, with a line such as: [1] URL"
        )


def _mostly_digits(blocks: Sequence[Block]) -> bool:
    """A document cites by bare digits if more of them follow a full stop than there are other numbered markers."""
    others = sum(block.body.derive(_counted, False) for block in blocks)
    return others < 8 and sum(block.body.derive(_counted, True) for block in blocks) > others


def _counted(body: Body, digits: bool) -> int:
    if not digits:
        return sum(each.kind in ("number", "note", "raised") for each in body.derive(scan).candidates)
    return sum(
        each.kind == "digits" and (body.text[each.start - 1] in '.”"。' or body.text[each.start] == "(")
        for each in body.derive(scan, True).candidates
    )


def _cites_numbers(body: Body) -> bool:
    return any(each.kind == "number" for each in body.derive(scan).candidates)
