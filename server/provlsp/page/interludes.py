"""Wording by which a page of a few lines asks its visitor to wait, to prove something, or to go away.

A subject alone is no sign, since a short notice may be about anything. It takes a second cue, or the markup's own
names, which are English whatever the page's language.
"""

import re
from typing import Literal, NamedTuple


class Interlude(NamedTuple):
    kind: Literal["gone", "error-page", "bot-check", "sign-in"]
    message: str
    subject: str
    second_cue: str
    names: str = "(?!)"


_SITE = (
    r"\b(?:web ?)?(?:site|seite|sitio|sito)|webbplats|sivusto|serwis|\bserver|\bsystem|сайт|сервис"
    r"|サイト|网站|網站|系统|사이트|시스템|الموقع"
)
_LATER = (
    r"try again|check back|come back|back (?:online|soon|shortly|in a)|patience|we apologi|später|in kürze|geduld"
    r"|verständnis|plus tard|revenons|réessayer|más tarde|volveremos|mais tarde|voltaremos|più tardi|torneremo|opnieuw"
    r"|revenim|service resumes"
    r"|później|zapraszamy|tillbaka|senare|senere|myöhemmin|později|daha sonra|позже|пізніше"
    r"|しばらく|稍后|稍後|잠시 후|لاحق"
)
_TO_GO_ON = (
    r"to (?:continue|proceed|enter|view|access|use this)|reload|um fortzufahren|bevor sie|pour (?:continuer|accéder)"
    r"|para (?:continuar|acceder)|per continuare|om (?:verder|door) te gaan|aby kontynuować|чтобы продолжить"
)
_INTERLUDES = (
    Interlude(
        "error-page",
        "the site seems to be down for maintenance",
        r"maintenance|wartungs|onderhoud|manuten[çz]|mantenimiento|underhåll|vedlikehold|vedligehold|huolto|údržb"
        r"|przerwa techniczna|prace (?:konserwacyjne|serwisowe)|bakım|karbantart|pemeliharaan|bảo trì|συντήρησ"
        r"|технические работы|технічні роботи|メンテナンス|维护|維護|점검|صيانة|under construction"
        r"|mentenanț|technical difficulties|planned work"
        r"|making some improvements|temporarily (?:unavailable|unable)|vorübergehend nicht|tijdelijk niet"
        r"|(?:temporairement|momentanément) indisponible|temporalmente (?:no disponible|fuera)",
        rf"{_SITE}|{_LATER}",
        r"maintenance|under-?construction|coming-?soon",
    ),
    Interlude(
        "error-page",
        "the site seems to have asked its visitor to wait",
        r"you are (?:now )?in (?:line|the queue|a queue)|virtual waiting room|too many requests"
        r"|rate limit|zu viele anfragen",
        rf"{_LATER}|wait time|refresh automatically",
        r"waiting-?room|queue-?it",
    ),
    Interlude(
        "bot-check",
        "the site seems to have sent a bot check instead",
        r"\b(?:human|humain|humano|umano|mensch|mens|människa|menneske|ihminen|člověk|insan|manusia|robot\w*|browser"
        r"|real person|navigateur|navegador|людина|человек|браузер\w*)\b"
        r"|con người|άνθρωπος|إنسان|ブラウザ|浏览器|브라우저",
        r"(?:verify(?:ing)?|show|checking) (?:that )?your?\b|verifi(?:eer|kasi|que)\b|(?:verificando|comprobando) [ts]u"
        r"|vérifi(?:ez|ons|cation de votre)|bestätigen sie"
        r"|wird (?:über|ge)prüft"
        r"|bekräfta|bekreft|bekræft|vahvista|potvrďte|ověřte|doğrulayın|підтвердіть|подтвердите|проверяем|xác minh"
        r"|επιβεβαιώστε|تحقق|確認しています|正在检查|확인 중",
    ),
    Interlude(
        "sign-in",
        "the site seems to have turned its visitor away",
        r"(?:un|not )available in (?:your|most|the) (?:\w+ )?(?:region|countr|location)|in ihrem land nicht verfügbar"
        r"|zugriff verweigert|accès (?:refusé|interdit)|acceso denegado|acesso negado|accesso negato|toegang geweigerd"
        r"|доступ запрещ[её]н|browser is (?:not supported|out of date)|your request (?:was|has been) blocked",
        rf"{_SITE}|\bpage\b|p[aá]gina|content|inhalt|security",
    ),
    Interlude(
        "sign-in",
        "the site seems to want something of its visitor first",
        r"(?:disable|turn off|pause) your ad ?block|(?:enable|allow) cookies|(?:are you|you must be) (?:over |at least "
        r"|of legal )?(?:18|21|age)\b|please (?:sign|log) ?in\b|you (?:must|need to) (?:be )?(?:sign|log)\w* in\b",
        _TO_GO_ON,
        r"age-?(?:gate|verif)|adblock",
    ),
    Interlude(
        "gone",
        "the domain is parked or for sale",
        r"\b(?:this|diese|deze|ce|este|questo|ta|tato|denna|dette|этот) (?:dom[aeéäæií]\w+|домен)"
        r"\b(?! (?:of|de) )"
        r"|このドメイン|该域名|此域名",
        r"for sale|make an offer|zu verkaufen|erworben werden|erwerben|te koop|à vendre|à venda|en venta|in vendita"
        r"|na sprzedaż|na prodej|till salu|til salg|прода[её]тся|取得されています|販売中|出售|转让"
        r"|parcheggiato|geparkeerd|aparcado|припаркован|registered by (?:one of our|a) customer",
    ),
    Interlude(
        "gone",
        "the site sent a page that says it is missing",
        r"\b(?:page|seite|p[aá]gina|sidan?|siden|sivua?|stránka|strona|oldal|halaman|страниц\w|сторінк\w) (?:\w+ ){0,3}"
        r"(?:kunde inte hittas|hittades inte|finns inte|ikke (?:funnet|fundet)|findes ikke|ei löy[dt]|neexistuje"
        r"|nie istnieje|nem található|bestaat niet|non esiste|não existe|nu a fost găsită|tidak ditemukan"
        r"|не существует|не знайдено|nowhere to be found)",
        "",
    ),
    Interlude(
        "error-page",
        "the server sent its default page",
        r"welcome to nginx|apache2? \w+ default page|default web ?site page|test page for the (?:apache|nginx)",
        "",
    ),
)


def find_interlude(said: str, names: str) -> Interlude | None:
    """`said` is all of a short page's own words, and `names` are the ids and classes of its outer elements."""
    said, names = said.replace("İ", "i").lower(), names.lower()
    for each in _INTERLUDES:
        if re.search(each.subject, said) and (re.search(each.second_cue, said) or re.search(each.names, names)):
            return each
    return None
