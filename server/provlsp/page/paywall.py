"""Telling that a page withholds its content."""

from provlsp.core.patterns import lazy_regex
from provlsp.match.scripts import count_words

#: A page with more words than this is taken to be whole, whatever it says about subscriptions.
MAX_WORDS = 1500
_DECLARED = lazy_regex(
    r"""(?i)isAccessibleForFree\\?["']?\s*(?::|content=)\s*\\?["']?false|content_tier["']\s+content=["']locked"""
)
_WORDING = lazy_regex(
    r"(?i)(?:subscribe|subscription|sign in|log ?in|register|account)\b[^.\n]{0,30} to (?:continue|keep) reading"
    r"|(?:subscribe|sign in|log in)\b[^.\n]{0,20} to (?:read|unlock|view|access) "
    r"(?:the (?:full|rest)|this (?:article|story))"
    r"|to (?:continue|keep) reading[^.\n]{0,30}(?:subscribe|sign in|log ?in|register)"
    r"|(?:article|story|content|post) is (?:only )?(?:available |reserved |exclusive )?(?:only )?"
    r"(?:for|to) (?:paid |paying )?(?:subscribers|members)"
    r"|you(?:['’]ve| have) (?:reached|used) (?:your|all|the)[^.\n]{0,30}(?:free (?:articles?|stories)|article limit)"
    r"|(?:purchase|buy|rent) (?:access to )?(?:this|the full) (?:article|paper|chapter|story|report)\b"
    r"|(?:purchase|buy) (?:the )?(?:article )?(?:pdf|full[- ]text|instant access)\b|get full access to this"
    r"|you (?:do not|don['’]t) (?:currently )?have access to this (?:article|content|chapter)"
    r"|access (?:this article )?(?:through|via) your institution|artikel kaufen|acheter (?:cet |l['’])article"
    r"|this is a preview of subscription content|réservée? aux abonnés|abonnez-vous pour lire"
    r"|nur für abonnenten|weiterlesen mit \w+ ?(?:\+|plus)|exclusivo para (?:suscriptores|assinantes)"
    r"|suscríbete para seguir leyendo|riservato agli abbonati|有料会員限定|有料記事です"
    r"|(?:keep|continue) reading with a [^.\n]{0,20}(?:trial|subscription)|(?:alleen|exclusief) voor abonnees"
    r"|(?:endast|bara) för prenumeranter|kun for abonnenter|tylko dla (?:prenumeratorów|subskrybentów)"
    r"|только (?:для подписчиков|подписчикам)"
)


def detect_paywall(source: str, text: str) -> str | None:
    """What shows that a page is cut short by a paywall or a login, as a clause; or None.

    Ask only when an excerpt was not found: the part before a paywall is evidence like any other.
    """
    if count_words(text, MAX_WORDS) >= MAX_WORDS:
        return None
    if wording := _WORDING.search(text):
        return f'the page says "{wording[0]}"'
    return "the page declares that it is not free to read" if _DECLARED.search(source) else None
