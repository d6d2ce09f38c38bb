"""What a document cites, and where."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from provlsp.core.text import Location, TextFile
from provlsp.prose.blocks import Block
from provlsp.prose.words import Words

Format = Literal["markdown", "text", "latex", "docx", "bibtex", "csl-json"]
#: Why words that may be quoted cannot be told from the writer's: a mark with no partner, italics, a block quote.
Unclear = Literal["unpaired", "italics", "remark"]


class Entry(NamedTuple):
    """A work as a bibliography describes it, with markup and TeX accents resolved."""

    #: BibTeX's name for it, in lower case (`article`, `inproceedings`, `book`, `misc`, ...), whatever the format.
    kind: str
    title: str | None
    #: Each is "Family, Given", or one name for an organisation. Without "others" and "et al.".
    authors: tuple[str, ...]
    more_authors: bool
    year: int | None
    venue: str | None
    #: Where the values of `title`, `authors`, `year`, `venue`, `doi` and `url` stand, inside their delimiters.
    places: Mapping[str, Location]
    #: The whole entry.
    location: Location
    #: `typed` fields were told apart by their punctuation, so they may be cut wrongly.
    format: Literal["bibtex", "csl-json", "typed"]
    #: A typed entry as one line, for a catalogue's free-text search.
    text: str = ""


class Source(NamedTuple):
    """One mention of a work. Within a document, mentions of one work have one `id`.

    With no address and no entry it is something that cannot be checked, such as an uploaded file.
    """

    id: str
    #: Where its address is written; failing that, its key or its entry.
    location: Location
    #: As written, less the fragment. None where only a DOI, an id or an entry was given.
    url: str | None = None
    doi: str | None = None
    arxiv: str | None = None
    pmid: str | None = None
    key: str | None = None
    #: The date of access, as YYYY-MM-DD.
    accessed: str | None = None
    #: What follows `#:~:`, still percent-encoded, such as `text=Fares%20rose,last%20year`.
    fragment: str | None = None
    entry: Entry | None = None
    #: What the document calls it: a link's label, or its line in a list.
    label: str = ""
    #: A key with no entry. It is counted among a document's sources, and is in no citation's.
    is_missing: bool = False


class Marker(NamedTuple):
    """What ties a statement to sources: a link, a number, a note's mark, a key. No sources means unresolved."""

    location: Location
    sources: tuple[Source, ...]
    #: A link on the sentence's own words. It may only point at a thing, and not be meant to back the sentence.
    in_prose: bool = False
    #: Whether all that it names was found. `[1, 9]` may have a source and still lack one.
    is_resolved: bool = True


class Quotation(NamedTuple):
    """`words` are without the quotation marks, markers, and a closing comma or full stop. Brackets and gaps stay."""

    words: Words
    #: Whether they are plainly given as these sources' own words. If not, their absence is only `quote-unconfirmed`.
    sure: bool
    #: Any one may hold it. They can differ from its citation's: a marker right after it, or one lent by a later one.
    sources: tuple[Source, ...]
    #: The sentence that it stands in, where that is not its citation's statement.
    sentence: str = ""

    @property
    def text(self) -> str:
        return self.words.text

    @property
    def location(self) -> Location:
        return self.words.location


class Citation(NamedTuple):
    """A sentence, block quote or table row with its markers."""

    #: Without markup or markers. A row's cells are joined by ` | `.
    statement: Words
    #: With its markers.
    location: Location
    kind: Literal["sentence", "heading", "quote", "row", "note"]
    markers: tuple[Marker, ...]
    #: Those of the markers, each once.
    sources: tuple[Source, ...]
    #: With those of the uncited sentences that it lends its sources to, which lie outside `location`.
    quotations: tuple[Quotation, ...]
    #: Scare quotes, titles, imagined speech. One that has sources is a quotation after all if they nearly have it.
    set_aside: tuple[Quotation, ...] = ()
    #: The uncited sentences just before it, which may say what "it" is.
    context: str = ""


class Problem(NamedTuple):
    """`unresolved`: a marker with no entry. `leftover`: a chat tool's. `unreadable`: a file or entry was not read."""

    kind: Literal["unresolved", "leftover", "unreadable"]
    location: Location
    #: With the remedy.
    message: str


class Document(NamedTuple):
    #: For a DOCX, its text with one paragraph a line and the notes last. That cannot be written back.
    file: TextFile
    format: Format
    citations: tuple[Citation, ...]
    #: Each once, whether cited or only listed. Of a separate bibliography, only the entries that are cited.
    sources: tuple[Source, ...]
    problems: tuple[Problem, ...]
    #: Quotations that nothing ties to a source.
    uncited: tuple[Quotation, ...]
    #: All of its text in reading order, with included files in their places.
    blocks: tuple[Block, ...]
    #: Every file that the result rests on, itself first, with those that were sought and are missing.
    paths: tuple[str, ...]
    #: Quoted words outside all citations, each `set_aside` with the sources near it, and how many citations precede it.
    strays: tuple[tuple[int, Citation], ...] = ()
    #: Where cited words may be a quotation, and are not read as one.
    unclear: tuple[tuple[Unclear, Words], ...] = ()
