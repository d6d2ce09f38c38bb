"""Telling a paper's full text from a page that shows only its abstract."""

import re

_SECTION = re.compile(r"^\W*[\d.]*\s*(?:introduction|(?:materials and )?methods|results|discussion)\W*$", re.I | re.M)
_WORDS_IN_A_PAPER = 2500
# The tags by which publishers and repositories describe a paper to search engines.
_PAPER_TAG = re.compile(r"""(?i)<meta\s[^<>]{0,2000}name=["']?citation_(?:title|pdf_url)\b""")
_ABSTRACT = re.compile(
    r"(?im)^\W*(?:abstract|zusammenfassung|résumé|resumen|resumo|аннотация|摘要|抄録|초록)\s*(?:$|[:：])"
)


def is_whole_paper(text: str) -> bool:
    return len(text.split()) >= _WORDS_IN_A_PAPER and len(_SECTION.findall(text)) >= 2


def is_abstract_page(source: str, text: str) -> bool:
    """For a page that nothing else shows to be a paper's. A long one is given the benefit of the doubt."""
    return bool(_PAPER_TAG.search(source) and _ABSTRACT.search(text)) and len(text.split()) < _WORDS_IN_A_PAPER
