"""Reading a document of any format. Pure: it asks `Files` for text, and fetches and writes nothing."""

import os
from collections.abc import Sequence

from provlsp.core.files import Files, Unreadable
from provlsp.core.text import TextFile
from provlsp.prose.bibliography import Bibliography, entries_of
from provlsp.prose.citing import Citing
from provlsp.prose.gathering import Gathering
from provlsp.prose.model import Document, Format, Problem, Source
from provlsp.prose.storm import numbered_beside

FORMATS: dict[str, Format] = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".qmd", ".rmd", ".mdown", ".mkd"), "markdown"),
    **dict.fromkeys((".txt", ".text"), "text"),
    **dict.fromkeys((".tex", ".ltx", ".latex"), "latex"),
    **dict.fromkeys((".bib", ".bibtex"), "bibtex"),
    ".docx": "docx",
    ".json": "csl-json",
}


def format_of(path: str) -> Format | None:
    return FORMATS.get(os.path.splitext(path)[1].lower())


def read_document(
    files: Files, path: str, bibliographies: Sequence[str] = (), format: Format | None = None
) -> Document | Unreadable:
    """`bibliographies` are searched before those that the document names. An unreadable one is a `UserError`."""
    format = format or format_of(path)
    if format is None:
        reason = "is not Markdown, plain text, LaTeX, DOCX, BibTeX or CSL-JSON, by its name. Save it as one of those."
        return Unreadable(path, "undecodable", reason)
    gathering = Gathering(files, path)
    own: dict[str, Source] = {}
    if format == "docx":
        from provlsp.prose.docx import read_docx

        word = files.summarise(path, read_docx, path)
        if isinstance(word, Unreadable):
            return word
        file, own = word.file, word.entries
        gathering.blocks += word.blocks
    elif isinstance(text := gathering.read(path), Unreadable):
        return text
    elif format in ("bibtex", "csl-json"):
        entries = text.derive(entries_of)
        return Document(text, format, (), tuple(entries.all()), tuple(entries.problems), (), (), (path,))
    else:
        _gather(file := text, format, gathering)
    bibliography = Bibliography(gathering, bibliographies, own)
    citing = Citing(gathering.blocks, bibliography, lambda: numbered_beside(gathering))
    for key, location in gathering.also_listed:
        listed = list(bibliography.all()) if key == "*" else list(filter(None, [bibliography.get(key)]))
        citing.count(listed)
        if not listed and key != "*":
            message = f"No entry has the key {key}. {bibliography.remedy(key, False)}"
            citing.problems.append(Problem("unresolved", location, message))
    return Document(
        file,
        format,
        tuple(citing.citations),
        tuple(citing.sources.values()),
        (*gathering.problems, *citing.problems),
        tuple(citing.uncited),
        tuple(gathering.blocks),
        tuple(gathering.paths),
        tuple(citing.strays.with_sources(citing.citations, citing.sources)),
        tuple(citing.unclear),
    )


def _gather(file: TextFile, format: Format, gathering: Gathering) -> None:
    if format == "latex":
        from provlsp.prose.latex import read_latex

        gathering.include(file, read_latex, (".tex",))
        named = gathering.bibliographies
        if named and not any(gathering.find(each, (".bib",), is_needed=False) for each in named):
            # A paper's source is often passed on with the list that BibTeX made, and without the .bib.
            made = gathering.read(os.path.splitext(file.path)[0] + ".bbl")
            if isinstance(made, TextFile) and "\\bibitem" in made.text:
                named.clear()
                gathering.include(made, read_latex, ())
    elif format == "markdown":
        from provlsp.prose.markdown import read_markdown

        gathering.include(file, read_markdown, ())
    else:
        from provlsp.prose.plain import read_plain

        gathering.include(file, read_plain, ())
