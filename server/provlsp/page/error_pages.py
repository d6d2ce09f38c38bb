"""Telling an error page that a site sends with status 200."""

import re

from provlsp.match.scripts import count_words

#: A page with more words than this may be about the error that it names.
MAX_WORDS = 150
_PHRASES = (
    "bad gateway|gateway time-?out|internal server error|too many requests"
    "|service (?:temporarily )?unavailable|(?:page|file|article|document) not found"
    "|(?:(?:that|this|the) )?page (?:can.?t|cannot|could not) be found|(?:site )?(?:down for|under) maintenance"
    "|error establishing a database connection|seite nicht gefunden|page (?:introuvable|non trouvée)"
    "|página no encontrada|página não encontrada|pagina non trovata|pagina niet gevonden|nie znaleziono strony"
    "|stránka nenalezena|страница не найдена|الصفحة غير موجودة|ページが見つかりません|页面不存在|页面未找到"
)
_STATUS = r"(?:(?:http )?(?:error|fehler|erreur|ошибка) )?(?:40[34]|410|429|50[0234])"
_NOTICE = (
    rf"(?i)(?:(?:oops|sorry)\W+)?(?:{_STATUS}\W+)?(?:{_PHRASES})\W*"
    rf"|{_STATUS}\W+(?:not found|forbidden)\W*|error 404|404 error"
)


def error_notice(title: str | None, text: str) -> str | None:
    """The words by which a short page announces an error: its first line, or its title less the site's name."""
    if count_words(text, MAX_WORDS) >= MAX_WORDS:
        return None
    headings = [*re.split(r" [-|–—·:] ", title or ""), text.partition("\n")[0].strip()]
    return next((heading for heading in headings if re.fullmatch(_NOTICE, heading)), None)
