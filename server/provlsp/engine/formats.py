"""The one list of formats, in the order in which the rule reference and the report show them."""

from provlsp.cards.format import PackFormat
from provlsp.core.format import Format
from provlsp.documents.format import DocumentFormat
from provlsp.library.format import LibraryFormat
from provlsp.refs.format import ManifestFormat

FORMATS: dict[str, Format] = {
    each.kind: each for each in (DocumentFormat(), LibraryFormat(), ManifestFormat(), PackFormat())
}
