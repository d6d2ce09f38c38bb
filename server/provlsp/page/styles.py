"""What a page's own style sheets say about which elements are shown, and as what.

Only `<style>` elements and `style` attributes are read, as on a desktop screen; linked sheets are not fetched.
"""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from provlsp.page.shadow import root_of

Style = dict[str, str]

_SCREEN_WIDTH = 1280
#: Each selector costs a pass over the page (and more if it picks many elements), so only the first ones are read.
_MAX_SELECTORS = 4000
_DECLARATION = re.compile(
    r"(?:^|;)\s*(?:-webkit-(?=user))?(display|visibility|user-select|white-space|float|position"
    r"|content-visibility|overflow|(?:max-)?height|clip(?:-path)?|text-decoration(?:-line)?|left(?=\s*:\s*-\d{3}))"
    r"\s*:\s*([a-z\d#-][a-z\d .,%#()/_-]{0,60})(!\s*important)?\s*(?=;|$)"
)
_TOKEN = re.compile(r"""/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\\.|[{}]""", re.DOTALL)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_SELECTOR = re.compile(r"(?:\((?:[^()]|\([^()]{0,200}\)){0,200}+\)|\[[^\[\]]{0,200}\]|[^,]){1,1000}+")
_NEVER_AT_REST = re.compile(r"::|:(?:before|after|hover|focus|active|visited|target|first-l)")


def computed_styles(tree: LexborHTMLParser) -> dict[int, Style]:
    """The winning declarations of each element that has any, by the element's `mem_id`."""
    ranked: list[tuple[tuple[bool, int], str, str, list[int]]] = []
    names: set[str] | None = None
    budget = _MAX_SELECTORS
    for sheet in tree.css("style"):
        if not _applies(sheet.attributes.get("media") or ""):
            continue
        # What is hidden only from readers without scripts is seen by the others.
        shows_only = sheet.parent is not None and sheet.parent.tag == "noscript"
        scope = root_of(sheet)  # the sheet of a shadow root styles nothing outside it
        names = _names(tree) if names is None else names
        for selectors, block in _rules(sheet.text()):
            declared = [entry for entry in _declarations(block) if not (shows_only and entry[1] in ("none", "hidden"))]
            for selector in _SELECTOR.findall(selectors) if declared else ():
                if budget > 0 and _may_match(selector, names):
                    nodes, weight = _select(scope or tree, selector), _specificity(selector)
                    budget -= 1 + len(nodes) // 200
                    ranked += [((important, weight), name, value, nodes) for name, value, important in declared]
    for node in tree.css("[style]"):
        declared = _declarations(node.attributes.get("style") or "")
        ranked += [((important, 1 << 30), name, value, [node.mem_id]) for name, value, important in declared]
    styles: dict[int, Style] = {}
    for _, name, value, nodes in sorted(ranked, key=lambda entry: entry[0]):
        for node_id in nodes:
            styles.setdefault(node_id, {})[name] = value
    return styles


def _declarations(block: str) -> list[tuple[str, str, bool]]:
    found = _DECLARATION.findall(_COMMENT.sub("", block).lower())
    return [(name.removesuffix("-line"), value.strip(), bool(important)) for name, value, important in found]


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """Each rule that applies, as its selectors and its declarations."""
    preludes: list[str] = []
    at = 0
    for token in _TOKEN.finditer(sheet):
        if token[0] not in "{}":
            continue
        block, at = sheet[at : token.start()], token.end()
        if token[0] == "{":  # a rule's own declarations may stand before a rule that is nested in it
            block, _, prelude = _COMMENT.sub("", block).rpartition(";")
        if block and 0 < len(preludes) < 9 and not preludes[-1].startswith("@") and all(map(_holds, preludes[:-1])):
            yield preludes[-1], block
        if token[0] == "{":
            preludes.append(prelude.strip())
        elif preludes:
            preludes.pop()


def _holds(prelude: str) -> bool:
    prelude = prelude.lower()
    if prelude.startswith("@media"):
        return _applies(prelude[6:])
    return prelude.startswith(("@layer", "@supports")) and not prelude.startswith("@supports not")


def _applies(media: str) -> bool:
    for query in media.lower().split(","):
        terms = re.split(r"\band\b", re.sub(r"^\s*(?:only|not)\b", "", query))
        if all(_is_true(term.strip()) for term in terms) != query.lstrip().startswith("not"):
            return True
    return False


def _is_true(term: str) -> bool:
    width = re.fullmatch(
        r"\(\s*(?:(min|max)-(?:device-)?width\s*:|width\s*([<>])=?)\s*(\d+(?:\.\d+)?)(px|r?em)?\s*\)", term
    )
    if width is None:
        return term.replace(" ", "") in ("", "all", "screen", "(orientation:landscape)", "(hover:hover)")
    pixels = float(width[3]) * (16 if width[4] in ("em", "rem") else 1)
    return pixels <= _SCREEN_WIDTH if width[1] == "min" or width[2] == ">" else pixels >= _SCREEN_WIDTH


def _names(tree: LexborHTMLParser) -> set[str]:
    names: set[str] = set()
    for node in tree.css("[class], [id]"):
        attributes = node.attributes
        names.update(f"{attributes.get('class') or ''} {attributes.get('id') or ''}".lower().split())
    return names


def _may_match(selector: str, names: set[str]) -> bool:
    """False for most of a framework's rules, which name classes that the page does not use."""
    certain = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", selector)
    if _NEVER_AT_REST.search(certain):
        return False
    return "\\" in selector or "(" in certain or names.issuperset(re.findall(r"[.#]([\w-]+)", certain.lower()))


def _select(tree: LexborHTMLParser | LexborNode, selector: str) -> list[int]:
    try:
        return [node.mem_id for node in tree.css(selector.strip())]
    except (SelectolaxError, ValueError):  # a browser, too, skips a selector that it cannot read
        return []


def _specificity(selector: str) -> int:
    selector = re.sub(r":where\([^()]*\)|(?<=\[)[^\]]*|\\.|:(?:not|is)\b", "", selector)
    classes = selector.count(".") + selector.count("[") + selector.count(":")
    return (selector.count("#") << 16) + (classes << 8) + len(re.findall(r"(?:^|[\s>+~(])[a-zA-Z]", selector))
