"""How the identifiers of scholarly works are written, as parts of patterns that ignore case."""

_WEB = r"(?:https?://)?(?:www\.)?"

#: What may stand before a DOI, an arXiv id, a PubMed id and a PubMed Central id.
DOI_LINK = rf"{_WEB}(?:dx\.)?doi\.org/"
BEFORE_ARXIV_ID = rf"(?:arxiv: *|{_WEB}(?:export\.)?arxiv\.org/(?:abs|pdf|html)/)"
BEFORE_PMID = (
    rf"(?:(?:pmid|pubmed):? *|{_WEB}(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed"
    r"|europepmc\.org/(?:article|abstract)/med)/)"
)
BEFORE_PMCID = rf"(?:pmc(?:id)?: *|{_WEB}(?:pmc\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pmc|europepmc\.org)/articles/)"
#: Without its version.
ARXIV_ID = r"(?:\d{4}\.\d{4,5}|[a-z-]{2,20}(?:\.[a-z]{2})?/\d{7})"
