"""Where the evidence for documents lies."""

STORE = ".provlsp"
#: The store's folders. Each but the last holds one record a file.
DOCUMENTS, SOURCES, WORKS, TEXTS = "documents", "sources", "works", "texts"
#: The endings of the files that can be documents.
PROSE = (".md", ".markdown", ".mdx", ".qmd", ".rmd", ".mdown", ".mkd", ".tex", ".ltx", ".latex")
SUFFIXES = (*PROSE, ".txt", ".text", ".bib", ".bibtex", ".docx", ".json")


def is_document(path: str) -> bool:
    """By its name. Few JSON files are bibliographies."""
    return path.lower().endswith(SUFFIXES) and not path.lower().endswith(".json")
