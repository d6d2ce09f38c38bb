"""The rules for documents. Each stands beside its check."""

from provlsp.documents.rules import checking, fragments, quotes, sources, support

RULES = (*quotes.RULES, *checking.RULES, *sources.RULES, *fragments.RULES, *support.RULES)
