"""What a page says for itself, apart from the menus, banners and controls around it."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from provlsp.match.scripts import count_words

_UNSEEN = (
    "script, style, noscript, svg, [hidden], [style*='display:none' i], [style*='display: none' i], .grecaptcha-badge"
)
_FRAME = (
    "nav, aside, footer, [role=navigation], [role=contentinfo], [role=complementary], [role=search], "
    "#sidebar, .sidebar, #footer, .footer"
)
_BANNER = "header, [role=banner]"
_CONTROLS = "a[href], button, label, select, textarea"
_BLOCKS = "p, div, li, td, th, dd, dt, h1, h2, h3, h4, h5, h6, section, blockquote, pre, br, center"
_MOUNTS = "#root, #app, #__next, #__nuxt, #___gatsby, app-root, main, [role=main], [aria-busy=true]"
_CAPTCHAS = (
    ".g-recaptcha, .h-captcha, .cf-turnstile, .frc-captcha, .smart-captcha, altcha-widget, [data-sitekey], "
    "[id*=captcha i]:not(style, script, link), iframe[src*=captcha i], img[src*=captcha i], form[action*=captcha i]"
)
_OFFERS = "[class*=paywall i], [id*=paywall i], [class*=regwall i], [id*=regwall i], [data-testid*=paywall i]"
_FLEETING = "meta[name=robots i][content*=noindex i], meta[http-equiv=refresh i]"
_PROMPTS = "dialog, [role=dialog], [role=alertdialog], progress, [role=progressbar], button, input[type=submit i]"
_OUTER = "body, body > *, main, main > *"
_WORDS_IN_AN_OFFER = 80
_SHADOW_ROOT = re.compile(r"(?is)<template\s[^<>]*shadowroot[^<>]*>(.*?)(?:</template>|\Z)")
#: Counting stops here.
MANY_WORDS = 600


class Anatomy:
    """`lines` are the page's own, `words` counts them, and `headings` are its title's parts and its first heading."""

    def __init__(self, source: str, title: str | None) -> None:
        # The content of a declared shadow root is shown, but a parser keeps a template's apart.
        tree = LexborHTMLParser(_SHADOW_ROOT.sub(r"<div>\1</div>", source) if "shadowroot" in source else source)
        self.has_scripts = tree.css_first("script:not([type*=json])") is not None
        # React sends late parts hidden, for a script to move into place.
        self.is_streamed = tree.css_first("div[hidden][id^='S:']") is not None
        self.is_fleeting = tree.css_first(_FLEETING) is not None
        _drop(tree, _UNSEEN)
        self.has_empty_mount = any(_is_placeholder(node) for node in tree.css(_MOUNTS))
        self.buttons = [_said(node) for node in tree.css("button, input[type=submit], [role=button], a")[:400]]
        _drop(tree, _FRAME)
        self.has_password = tree.css_first("input[type=password i]") is not None
        self.has_fields = tree.css_first("input:not([type]), input[type=text i], input[type=email i]") is not None
        self.has_message_box = tree.css_first("textarea:not([name*=captcha i])") is not None
        self.has_captcha = tree.css_first(_CAPTCHAS) is not None
        self.has_offer = any(map(_is_offer, tree.css(_OFFERS)[:20]))
        self.names = " ".join(f"{node.id} {node.attributes.get('class')}" for node in tree.css(_OUTER)[:50])
        self.heading = _heading(tree)
        _drop(tree, _BANNER)
        self.has_prompt = tree.css_first(_PROMPTS) is not None
        _drop(tree, _CONTROLS)
        for node in tree.css(_BLOCKS):
            node.insert_before("\0")
            node.insert_after("\0")
        text = tree.body.text() if tree.body else ""
        self.lines = [line for piece in text.split("\0") if (line := " ".join(piece.split()))]
        self.words = count_words("\n".join(self.lines), MANY_WORDS)
        self.headings = [*re.split(r" [-|–—·:»] ", title or ""), self.heading]


def _drop(tree: LexborHTMLParser, selector: str) -> None:
    for node in {node.mem_id: node for node in tree.css(selector)}.values():
        # Pages hide their body until a script has run, and some wrap all of it in a "sidebar" layout.
        if node.tag not in ("html", "body") and (selector is not _FRAME or node.css_first("main, article h1") is None):
            node.decompose(recursive=False)


def _heading(tree: LexborHTMLParser) -> str:
    """A heading that is a link is the site's name."""
    for selector in ("main h1, article h1", "h1", "h2, h3"):
        for node in tree.css(selector)[:5]:
            if node.css_first("a[href]") is None and (said := _said(node)):
                return said
    return ""


def _said(node: LexborNode) -> str:
    return " ".join((node.text(separator=" ") or node.attributes.get("value") or "").split()).replace("’", "'")


def _is_offer(node: LexborNode) -> bool:
    """Some sites give the paid text itself such a name, and send it to all. An offer has a button or a heading."""
    if node.css_first("a[href], button") is None or count_words(_said(node), _WORDS_IN_AN_OFFER) >= _WORDS_IN_AN_OFFER:
        return False
    return node.tag not in ("p", "body", "html") and node.css_first("button, h2, h3, h4") is not None


def _is_placeholder(node: LexborNode) -> bool:
    text = node.text().strip()
    if len(text) > 40 or node.css_first("img, video, iframe, canvas, object, embed") is not None:
        return False
    return bool(re.fullmatch(r"(?i)|(?:loading|please wait|wird geladen|chargement|cargando)\b.*", text))
