"""Sentences as they stand in a file, whatever its markup makes of them. For telling whether a claim is still made."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from provlsp.core.files import Files
from provlsp.core.text import Location, TextFile
from provlsp.match.likeness import phrase, terms
from provlsp.prose.blocks import BREAK
from provlsp.prose.reader import format_of, read_document
from provlsp.prose.sentences import ASIDE, sentences

T = TypeVar("T")

# A comment hides nothing if it is never closed, or is escaped or in code, which the first group takes.
_COMMENTS = {"latex": r"(\\.)|%.*", "markdown": r"(\\.|`[^`\n]++`)|<!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->"}
_MARKUP = re.compile(r"https?://[^\s)\]}>]+|</?[a-zA-Z][^<>]{0,200}>|\\[a-zA-Z]+")
_NEW_BLOCK = re.compile(r"\n(?=[ \t]*(?:\n|[-*+|#]+ |\d+[.)] |```|~~~))|(?<=\|)\n")
_FEWEST_TERMS = 3


class Sentence(NamedTuple):
    text: str
    location: Location


def text_of(files: Files, path: str) -> TextFile | None:
    found = read_document(files, path) if format_of(path) == "docx" else files.read(path)
    file = getattr(found, "file", found)
    return file if isinstance(file, TextFile) else None


def sentences_in(
    file: TextFile, without: Iterable[Location] = (), marks: Iterable[Location] = ()
) -> Iterator[Sentence]:
    """Less comments, addresses and `without`. Each of `marks` stays with the sentence that it follows."""
    text = file.text.replace("\r\n", " \n").replace("\r", "\n")
    if pattern := _COMMENTS.get(format_of(file.path) or ""):
        text = re.sub(pattern, lambda found: found[1] or " " * len(found[0]), text)
    letters = list(_MARKUP.sub(lambda found: " " * len(found[0]), text))
    for filler, places in (("\n", without), (ASIDE, marks)):
        for _, start, end in places:
            letters[start:end] = filler * (end - start)
    text, start = "".join(letters), 0
    if format_of(file.path) == "docx":
        edges = [found.start() for found in re.finditer("\n", text)]
    else:
        edges = [found.start() for found in _NEW_BLOCK.finditer(text)]
    for end in (*edges, len(text)):
        for first, last in sentences(block := text[start:end].replace(BREAK, "  "), ()) if end > start + 1 else ():
            yield Sentence(
                " ".join(block[first:last].replace(ASIDE, " ").split()), file.at(start + first, start + last)
            )
        start = end


def beyond(items: Iterable[T], others: Iterable[T], key: Callable[[T], Hashable]) -> list[T]:
    """The items that are left when each of `others` has taken away one with its key."""
    left, kept = Counter(map(key, others)), []
    for item in items:
        left[name := key(item)] -= 1
        if left[name] < 0:
            kept.append(item)
    return kept


class Prose:
    """Files in which to look for words. They are read when the first are asked for."""

    def __init__(self, files: Files, paths: Sequence[str]) -> None:
        self._files, self._paths = files, paths
        self._phrases: dict[TextFile, str] | None = None

    def having(self, text: str) -> TextFile | None:
        """A few words are in many files by chance, so they are in none."""
        if len(terms(text)) < _FEWEST_TERMS:
            return None
        if self._phrases is None:
            read = filter(None, (text_of(self._files, path) for path in self._paths))
            self._phrases = {file: phrase(" ".join(each.text for each in sentences_in(file))) for file in read}
        wanted = phrase(text)
        return next((file for file, whole in self._phrases.items() if wanted in whole), None)
