"""Reading HTML: a whole page, or the elements that a selector picks."""

import re

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from provlsp.match.scripts import count_words
from provlsp.page.layout import TextWriter
from provlsp.page.nesting import VOID, check_nesting
from provlsp.page.shadow import SHADOW_ROOT, with_shadow_roots
from provlsp.page.styles import computed_styles

_FEW_WORDS = 50
_FORWARDING_WORDS = 25
_REFRESH = re.compile(r"""(?i)\s*[0-5]\s*[;,]\s*url\s*=\s*["']?([^\s"']+)""")


class SelectorError(ValueError):
    """A CSS selector cannot be read."""


class Document:
    """A parsed HTML page. Raises TooDeepError."""

    def __init__(self, source: str, *, xhtml: bool = False) -> None:
        if xhtml:  # to an HTML parser, <script/> would swallow the rest of the page
            source = re.sub(rf"<(?!(?:{VOID})\b)([\w:-]+)((?:\s[^<>]*)?)/>", r"<\1\2></\1>", source)
        check_nesting(source)
        source = with_shadow_roots(source)
        self._tree = LexborHTMLParser(source)
        self._layout = TextWriter(computed_styles(self._tree), has_shadows=SHADOW_ROOT in source)

    def title(self) -> str | None:
        """The page's title. An SVG's is not it."""
        for node in self._tree.css("title:not(svg title)"):
            return " ".join(node.text().split()) or None
        return None

    def text(self) -> str:
        """The visible text."""
        body = self._tree.body
        # Pages hide their body until a script has run; the reader sees it all the same.
        return self._layout.text(body) if body else ""

    def select(self, selector: str) -> list[str]:
        """The text of each element that the selector picks, even a hidden one. Raises SelectorError.

        One that is struck out is passed over, unless the selector names `del`, `s` or `strike`.
        """
        try:
            nodes = self._tree.css(selector)
        except (SelectolaxError, ValueError):
            raise SelectorError(f"{selector!r} is not a CSS selector") from None
        unique = {node.mem_id: node for node in nodes}
        wants_struck = re.search(r"(?i)(?<![\w.#-])(?:del|s|strike)(?![\w-])", selector)
        return [self._layout.text(node) for node in unique.values() if wants_struck or not self._layout.is_struck(node)]

    def forwards_to(self, text: str) -> str | None:
        """Where the page sends a browser at once, if it has next to nothing else to say."""
        if count_words(text, _FORWARDING_WORDS) < _FORWARDING_WORDS:
            for node in self._tree.css("meta[http-equiv=refresh i]:not(noscript meta)"):
                if refresh := _REFRESH.match(node.attributes.get("content") or ""):
                    return refresh[1]
        return None

    def needs_scripts(self, text: str) -> bool:
        """Whether the page is a shell that a script would fill."""
        words = count_words(text, _FEW_WORDS)
        if words >= _FEW_WORDS or self._tree.css_first("script:not([type*=json])") is None:
            return False
        fallback = " ".join(node.text() for node in self._tree.css("body noscript"))
        words = max(words - count_words(fallback), 0)
        notices = f"{text} {fallback}"
        asks = re.search(
            r"(?is)(?:enabl|requir|need|turn on|activ|aktiv).{0,40}javascript"
            r"|javascript.{0,40}(?:abled|requir|activ|aktiv)",
            notices,
        )
        mounts = self._tree.css("#root, #app, #__next, #__nuxt, #___gatsby, app-root")
        if any(count_words(node.text(), 4) < 4 for node in mounts) or (asks and words < 25):
            return True
        return not words or (words < 5 and "loading" in text.lower())
