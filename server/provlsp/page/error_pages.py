"""Telling an error page that a site sends with status 200."""

import re
from typing import Literal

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
_OUTAGE = r"(?i)gateway|server error|too many|unavailable|maintenance|database|forbidden|\b(?:403|429|50[0234])\b"
_APOLOGY = (
    r"(?i)(?:(?:wh)?oops|sorry|uh.oh|hmm+|we're sorry|(?:error )?40[34]|410|error|but|it (?:looks like|seems))\W+"
)
_THING = r"(?:page|article|story|post|content|document|url|resource|file|link)"
_SOUGHT = r"(?: (?:that )?you(?:'re| are| were|'ve| have)? (?:looking for|requested|asked for|tr\w+ to \w+))?"
# A site's own words, which open a line and may run on.
_MISSING = (
    rf"(?i)we (?:can't|cannot|couldn't|could not|were unable to|didn't) (?:seem to )?(?:find|locate) "
    rf"(?:(?:that|this|the) (?:requested )?{_THING}|what you)"
    rf"|(?:that|this|the) (?:requested )?{_THING}{_SOUGHT} (?:(?:does not|doesn't|no longer) exists?"
    r"|(?:was not|wasn't|is not|(?:can't|cannot|couldn't|could not) be) found|isn't here"
    r"|is no longer (?:available|here)"
    r"|has been (?:removed|deleted)|(?:may|might) have been (?:re)?moved|(?:is|has gone) missing)\b"
    r"|(?:nothing (?:was )?found|no such page|410\W+gone|404|page (?:does not|doesn't) exist)\W*$"
    r"|(?:diese|die \w+) seite (?:existiert|wurde|konnte|gibt es) (?:leider )?nicht"
    r"|(?:cette|la) page (?:demandée |que vous cherchez )?(?:n'existe p|est introuvable)"
    r"|(?:esta|la) página (?:que buscas? |solicitada )?no (?:existe|se (?:ha )?encontr)"
)
_DOWN = (
    r"(?i)(?:we'll|we will) be (?:right )?back(?: (?:soon|shortly|online))*\W*$|be right back\W*$"
    r"|(?:we(?:'re| are)|(?:th(?:e|is)|our) (?:web ?)?(?:site|service|page) is) (?:currently |temporarily )*"
    r"(?:(?:down|closed|offline) for|under(?:going)?|performing|doing) (?:some |scheduled |planned "
    r"|routine )*maintenance"
    r"|(?:(?:th(?:e|is)|our) )?(?:web ?)?site (?:is )?(?:currently |temporarily )+(?:unavailable|offline|down)\b"
    r"|briefly unavailable for scheduled maintenance|(?:site |website )?maintenance mode\W*$|something went wrong\W*$"
    r"|(?:this )?account (?:has been )?suspended\W*$|wartungsmodus|(?:web)?site en (?:cours de )?maintenance"
    r"|sitio (?:web )?en mantenimiento|sito in manutenzione|メンテナンス中|(?:网站|系统)维护中|сайт временно недоступен"
)


def kind_of_notice(line: str) -> Literal["gone", "error-page"] | None:
    """What a heading announces, if it is an error: that the page is missing, or that the site is down."""
    if len(line) > 300:
        return None
    if re.fullmatch(_NOTICE, line):
        return "error-page" if re.search(_OUTAGE, line) else "gone"
    line = line.replace("’", "'")
    while apology := re.match(_APOLOGY + r"(?=\w)", line):
        line = line[apology.end() :]
    return "gone" if re.match(_MISSING, line) else "error-page" if re.match(_DOWN, line) else None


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
