"""Reading documents that exist only as buffers."""

import os

from provlsp.core.files import Files
from provlsp.core.text import TextFile
from provlsp.prose.reader import read_document

A, B, C = "https://a.example/mill", "https://b.example/weir", "https://c.example/lock"
WORDS = "the wheel turned for only nine weeks that year"
FOLDER = os.path.abspath("/no/such/folder")
BIB = (
    f"@online{{oake2020, title = {{The Mill}}, url = {{{A}}}}}\n@online{{pell, title = {{The Weir}}, url = {{{B}}}}}\n"
)


def filled(text):
    return text.replace("$A", A).replace("$B", B).replace("$C", C).replace("$W", WORDS)


def read(text, name="d.md", others=()):
    paths = {
        os.path.join(FOLDER, *each.split("/")): filled(value) for each, value in {name: text, **dict(others)}.items()
    }
    files = Files(buffers={path: TextFile(path, value) for path, value in paths.items()})
    return read_document(files, next(iter(paths)))


def letters(sources):
    return "".join({A: "A", B: "B", C: "C"}.get(source.url, "?") for source in sources)


def cited(document):
    return [(citation.statement.text, letters(citation.sources)) for citation in document.citations]


def quoted(document):
    return [
        (each.text, letters(each.sources), each.sure) for citation in document.citations for each in citation.quotations
    ]


def problems(document):
    return [(problem.kind, problem.location.text) for problem in document.problems]
