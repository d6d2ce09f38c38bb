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
    "|找不到網頁|페이지를 찾을 수 없습니다|sayfa bulunamadı|η σελίδα δεν? βρέθηκε|ה(?:דף|עמוד) לא נמצא"
    "|صفحه (?:پیدا|یافت) نشد|(?:पेज|पृष्ठ) नहीं मिला|ไม่พบหน้า(?:นี้)?|không tìm thấy trang|not found"
)
_STATUS = r"(?:(?:http )?(?:error|fehler|erreur|ошибка) )?(?:40[34]|410|429|50[0234])"
_NOTICE = (
    rf"(?i)(?:(?:oops|sorry)\W+)?(?:{_STATUS}\W+)?(?:{_PHRASES})\W*(?:404\W*)?"
    rf"|{_STATUS}\W+forbidden\W*|error 404|404 error"
)


def error_notice(title: str | None, text: str) -> str | None:
    """The words by which a short page announces an error: its title or one of its first two lines."""
    if count_words(text, MAX_WORDS) >= MAX_WORDS:
        return None
    if title == "404":
        return title
    # The site's name may stand beside the notice, or on a line above it.
    lines = [title or "", *re.split(r"\s*\n\s*", text)[:2]]
    headings = [part for line in lines for part in re.split(r" [-|–—·:] ", line)]
    return next((heading for heading in headings if re.fullmatch(_NOTICE, heading)), None)
