"""The rules for documents. Each stands beside its check."""

from provlsp.documents.rules import checking, fragments, quotes, references, sources, support

RULES = (*quotes.RULES, *checking.RULES, *sources.RULES, *references.RULES, *fragments.RULES, *support.RULES)
