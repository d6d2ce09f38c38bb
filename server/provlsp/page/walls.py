"""Pages that stand in for a source: by structure first, and by wording only where the page has little of its own."""

import re
from typing import Literal, NamedTuple

from provlsp.match.scripts import count_words
from provlsp.page import error_pages
from provlsp.page.anatomy import MANY_WORDS, Anatomy
from provlsp.page.interludes import find_interlude
from provlsp.page.read import Page

# With more text than this, even a long menu cannot be all that there is.
_LONGEST_WALL = 40_000
_MOST_TAGS = 100_000
_NEXT_TO_NOTHING = 4
_FEW_WORDS = 50
_CONSENT_WORDS = 500

_SIGN_IN = re.compile(
    r"(?i)\b(?:sign[- ]?(?:in|on)|log[- ]?[io]n|anmeld|einloggen|connexion|se connecter|inici\w+ (?:de )?ses"
    r"|accedi|entrar|inloggen|zaloguj|kirjaudu|logga in|giriş yap|войти|вход\b)|登录|登入|ログイン|로그인|تسجيل الدخول"
)
# "Sign in" or "Log in to Orchard", but not "Login problems hit bank".
_ONLY_SIGN_IN = re.compile(
    rf"(?:{_SIGN_IN.pattern.removeprefix('(?i)')})\w*(?: sisään| się)?"
    r"(?:\W*| (?:to|with|or|\w\w?|bei|mit|avec|con) .*)",
    re.IGNORECASE,
)
_HUMAN = re.compile(
    r"(?i)\b(?:human|humain|humano|umano|mensch|robot|robô|roboter|bot|captcha|człowiekiem|человек|робот)\b"
    r"|security check|sicherheits(?:über)?prüfung|vérification|verificaci[oó]n|verification|проверка"
    r"|验证|驗證|ロボット|人間|로봇|روبوت"
)
_ASKS_IF_HUMAN = re.compile(
    r"(?i)dass sie (?:ein mensch|kein (?:ro)?bot(?:er)?) sind|que vous (?:êtes (?:un )?humain|n'êtes pas un robot)"
    r"|que (?:usted )?(?:no )?(?:eres|es) (?:un )?(?:ser )?(?:humano|robot)"
    r"|que (?:você )?(?:não )?é (?:um )?(?:humano|robô)"
    r"|(?:di essere|che sei) (?:un )?(?:essere )?umano|non (?:essere|sei) un robot"
    r"|dat (?:u|je) (?:een mens|geen robot) bent"
    r"|что вы (?:не робот|человек)|że (?:jesteś człowiekiem|nie jesteś robotem)|您是真人|人机验证|人間であることを確認"
    r"|ロボットではないことを|사람인지 확인|로봇이 아님을"
)
_ACCEPT = re.compile(
    r"(?i)\b(?:accept|agree|allow|consent|akzeptier|zustimm|einverstanden|acept|accett|aceit|akkoord|akcept|zgadzam"
    r"|godkänn|godta|hyväksy|tillad|tillåt|přijm|souhlas|elfogad|kabul|setuju|принять|соглас|прийняти|αποδοχ)|同意|동의"
)
_AGREE_TO_ENTER = re.compile(r"(?i)^\w+ (?:and|&|und|et|y|e|en) (?:continu|weiter|fortfahren|doorgaan|verder)")
_ASKS_CONSENT = re.compile(
    r"(?i)your (?:privacy|data|choices?|consent)|(?:uses?|accept|allow) cookies|^cookies?$|^(?:privacy|consent)$"
    r"|(?:cookie|privacy)[- ](?:consent|settings|preferences|choices|wall|einstellungen)|before you (?:continue|go)"
    r"|ihre (?:privatsphäre|daten|einwilligung|zustimmung)|bevor sie|votre vie privée|avant (?:de continuer|d'accéder)"
    r"|[ts]u privacidad|antes de (?:continuar|ir)|tua privacy|prima di continuare|voordat (?:je|u)|twoją prywatność"
    r"|\b(?:we|wir|vi|wij|nous) \w+ (?:des )?(?:cookies|kakor)|než budete pokračovat|innan du fortsätter|før du forts"
)
_OF_CONSENT = re.compile(
    _ASKS_CONSENT.pattern + r"|cookie|consent|privacy|personali[sz]|partners?\b|advert|tracking|\bads\b|your device"
    r"|datenschutz|privatsphäre|einwillig|zustimmung|werbung|vie privée|confidentialité|privacidad|toestemming"
    r"|eväste|kakor|prywatno|конфиденциальн|クッキー|プライバシー|隐私|쿠키"
)
_POLICY = re.compile(r"(?i)policy|statement|notice|erklärung|richtlinie|politique|pol[ií]tica|informativa")
_FOR_SALE = re.compile(
    r"(?i)(?:(?:this|the) domain(?: name)?(?: \S+\.\w+)?|^\S+\.[a-z]{2,}) "
    r"(?:(?:is|may be|might be) (?:available )?for sale|has expired|is parked|(?:has been"
    r"|was) (?:recently )?registered (?:at|with))"
    r"|^(?:buy|get) this domain|this (?:web )?page is parked|parked free, courtesy of"
    r"|domain (?:steht zum verkauf|kaufen|ist geparkt)"
    r"|(?:ce )?domaine est (?:à vendre|en vente)|este dominio (?:está )?(?:en venta|a la venta)"
    r"|dominio (?:è )?in vendita"
    r"|домен прода[её]тся|域名(?:正在)?出售"
)
_PARKING = re.compile(
    r"(?i)sedoparking\.com|parkingcrew\.net|window\.park\s*=|/parking-lander/|adsense/domains/caf\.js"
)


class Wall(NamedTuple):
    """`kind` is an obstacle's. Unless it `is_all`, the page's text may be the source's, or a part of it."""

    kind: Literal["gone", "error-page", "bot-check", "sign-in", "paywall", "needs-javascript"]
    message: str
    is_all: bool = True


def find_wall(page: Page) -> Wall | None:
    if page.kind != "html" or not page.source:
        return None
    if (len(page.text) > _LONGEST_WALL and '"S:' not in page.source) or page.source.count("<") > _MOST_TAGS:
        return None
    parts = Anatomy(page.source, page.title)
    for look in (_notice, _bot_check, _sign_in, _shell, _consent, _interlude, _offer, _hollow):
        if wall := look(parts, page):
            return wall
    return None


def _notice(parts: Anatomy, page: Page) -> Wall | None:
    if parts.words >= error_pages.MAX_WORDS:
        return None
    opening = [*parts.headings, *parts.lines[: 3 if parts.words < _FEW_WORDS else 0]]
    if any(map(_FOR_SALE.search, opening)) or (parts.words < _FEW_WORDS and _PARKING.search(page.source)):
        return Wall("gone", "the domain is parked or for sale")
    for line in opening:
        # "404" or "Nothing found" may head a short piece of writing.
        is_plain = parts.words < _FEW_WORDS or len(line.split()) > 3 or error_pages.error_notice(None, line)
        if is_plain and (kind := error_pages.kind_of_notice(line)):
            return Wall(kind, f'the site sent an error page ("{line[:100]}")')
    return None


def _bot_check(parts: Anatomy, page: Page) -> Wall | None:
    if parts.words >= _FEW_WORDS or parts.has_message_box or parts.has_password:
        return None
    said = " ".join([*parts.headings, *parts.lines])
    if _ASKS_IF_HUMAN.search(said) or (parts.has_captcha and (_HUMAN.search(said) or parts.words < _NEXT_TO_NOTHING)):
        return Wall("bot-check", "the site sent a bot check instead")
    if parts.has_captcha and not parts.has_fields:
        return Wall("bot-check", "the site seems to have sent a bot check instead", is_all=False)
    return None


def _sign_in(parts: Anatomy, page: Page) -> Wall | None:
    if parts.words >= _FEW_WORDS * 2:
        return None
    is_headed = any(_SIGN_IN.search(each) and count_words(each, 9) < 9 for each in parts.headings)
    # The first step of many a sign-in asks only for a name.
    if is_headed and (parts.has_password or (parts.has_fields and _ONLY_SIGN_IN.fullmatch(parts.heading))):
        is_all = not parts.heading or _SIGN_IN.search(parts.heading) or parts.words < _FEW_WORDS
        return Wall("sign-in", "the site sent a sign-in form instead", bool(is_all))
    if parts.has_password and parts.words < _FEW_WORDS:
        return Wall("sign-in", "the page is little more than a sign-in form", is_all=False)
    return None


def _shell(parts: Anatomy, page: Page) -> Wall | None:
    if not parts.has_scripts:
        return None
    if parts.is_streamed:
        return Wall("needs-javascript", "the page needs JavaScript to put all of its text in place", is_all=False)
    if parts.has_empty_mount and _words_beside_consent(parts) < _FEW_WORDS:
        return Wall("needs-javascript", "the page needs JavaScript to show its text", is_all=False)
    return None


def _consent(parts: Anatomy, page: Page) -> Wall | None:
    if parts.words >= _CONSENT_WORDS or not any(_ACCEPT.search(each) and len(each) < 50 for each in parts.buttons):
        return None
    if not any(_OF_CONSENT.search(line) for line in parts.lines if line != parts.heading):
        return None
    if any(map(_POLICY.search, parts.headings)):
        return None
    rest = _words_beside_consent(parts)
    is_headed = _ASKS_CONSENT.search(parts.heading or page.title or "")
    if rest < _NEXT_TO_NOTHING or (is_headed and rest < max(_FEW_WORDS, parts.words // 3)):
        return Wall("sign-in", "the site sent a request for consent instead")
    if rest < _FEW_WORDS and any(map(_AGREE_TO_ENTER.search, parts.buttons)):
        return Wall("sign-in", "the site seems to have sent a request for consent instead", is_all=False)
    return None


def _interlude(parts: Anatomy, page: Page) -> Wall | None:
    if parts.words >= _FEW_WORDS:
        return None
    found = find_interlude("\n".join([*parts.headings, *parts.lines]), parts.names)
    if found is None:
        return None
    # A brief piece of news may use the same words, so its text is kept unless they are its heading.
    is_headed = count_words(parts.heading, 6) < 6 and re.search(found.subject, parts.heading.lower())
    return Wall(found.kind, found.message, is_all=found.kind == "gone" or bool(is_headed))


def _offer(parts: Anatomy, page: Page) -> Wall | None:
    if parts.has_offer and parts.words < MANY_WORDS:
        return Wall("paywall", "the page is behind a paywall: it is short, and has a paywall's box", is_all=False)
    return None


def _hollow(parts: Anatomy, page: Page) -> Wall | None:
    """For walls in words that no list has. Their text is kept, so that they excuse only what is nowhere near it."""
    if parts.words >= _FEW_WORDS:
        return None
    if parts.is_fleeting:
        sign = "asks to be reloaded or not to be indexed"
    elif parts.has_prompt and not parts.has_message_box and not any(map(_OF_CONSENT.search, parts.lines)):
        # A cookie banner has buttons too, and was judged before.
        sign = "asks the reader to do something"
    elif parts.heading and parts.lines in ([], [parts.heading]) and count_words(parts.heading, 12) < 12:
        sign = "has nothing under its heading"
    else:
        return None
    return Wall("error-page", f"the page may stand in for the source: it says little, and {sign}", is_all=False)


def _words_beside_consent(parts: Anatomy) -> int:
    return count_words("\n".join(line for line in parts.lines if not _OF_CONSENT.search(line)), _CONSENT_WORDS)


def is_cut_short(source: str, *, length_was_known: bool) -> bool:
    """Whether a whole page's HTML ends too soon. End tags may be left out, but seldom only those at the end."""
    start, end = source[:20_000].lower(), source[-200:].rstrip()
    if not re.search(r"<(?:!doctype html|html)\b", start) or re.search(r"(?i)</(?:body|html)\s*>", source):
        return False
    if not length_was_known or "</head>" in start or end.rfind("<") > end.rfind(">"):
        return True
    lowered = source.lower()
    is_open = any(lowered.count(f"<{tag}") > lowered.count(f"</{tag}") for tag in ("div", "main", "article"))
    return is_open or end[-1].isalnum()
