"""One paragraph of LaTeX as text, by pylatexenc."""

import logging
import re
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from pylatexenc import latexwalker, macrospec

from provlsp.prose.blocks import BREAK, CELL, MASK, REMEMBERED, Body, Builder, Mark

# It would write to the terminal about each macro that it cannot make out.
logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)

_CITE = re.compile(
    r"(?i)(?!no|declare|.*(?:style|text$|font|sep|color|format|reset|delim|index|punct))[a-z]*cite[a-z]*"
)
_READ_AS_WORDS = re.compile(r"(?i)textcites?|newcite|cite(?:t|alt|author|a)")
_VERBATIM = re.compile(r"\\(?:url|href|path|doi|nolinkurl)\s*\{([^{}\n]{0,8000})\}")
_INLINE_CODE = re.compile(
    r"\\(?:lstinline(?:\[[^\]\n]{0,200}\])?|mintinline\{\w+\})(?:\{(?:[^{}\n]"
    r"|\{[^{}\n]{0,200}\}){0,500}\}|([^\w\s{]).{0,500}?\1)"
)
# What is read as something else of the same length.
_RESPELT = {
    r"\\begin\s*\{displaycquote\}": r"\cite",
    r"\\lq\s?\\lq\b(?:\{\}|\s)?|\"`": "“",
    r"\\rq\s?\\rq\b(?:\{\})?|(?<=[\w.,!?…\]}])\"'(?!\w)(?=[^`]*(?:\Z|\"`))": "”",
    r"<<(?=[^<>$]{1,2000}>>)": "«",
    r"(?<!>)>>(?![>=])": "»",
    r"(?<=cite)<[^<>]{0,100}>|(?<=cites)(?:\([^()]{0,100}\)){1,2}": "",
    r"(?<=[vV]olcite)(?:\[[^\[\]]{0,100}\])?\{\w{1,9}\}": "",
}
_MAY_BE_RESPELT = re.compile(r"displaycquote|\\lq|\"`|<<|cite<|cites\(|olcite")
_ARGUMENTS = {
    **dict.fromkeys(("url", "doi", "path", "nolinkurl", "textsuperscript", "footnotemark", "say", "mkbibquote"), "{"),
    **dict.fromkeys(
        ("autoref", "setcitestyle", "Cref", "cref", "pageref", "index", "bibliographystyle", "natexlab", "urlprefix"),
        "{",
    ),
    **dict.fromkeys(("footnote", "endnote", "footnotetext", "caption", "todo", "thanks", "gls", "ac"), "[{"),
    **dict.fromkeys(("href", "textcolor", "bibinfo", "bibfield", "epigraph", "SI", "qty"), "{{"),
    **dict.fromkeys(("textquote", "blockquote"), "*[[{"),
    **dict.fromkeys(("textcquote", "blockcquote"), "*[[{[{"),
    "enquote": "*{",
    **dict.fromkeys(("foreignquote", "hyphenquote", "foreignblockquote"), "*{{"),
    "foreignlanguage": "[{{",
    "multicolumn": "{{{",
    "multirow": "{{{",
    "footnotemark": "[",
    "urlprefix": "",
}
_SILENT = re.compile(
    r"label|setcitestyle|index|todo|thanks|[vh]space|includegraphics|bibliographystyle|(?:re)?new(?:command|environment)|setlength"
    r"|providecommand|setcounter|usepackage|documentclass|color|cline|maketitle|footnotemark|phantom"
)
_LAST_ARGUMENT = frozenset(
    {"textcolor", "multicolumn", "multirow", "bibinfo", "bibfield", "caption", "foreignlanguage"}
)
_QUOTING = frozenset(
    {"enquote", "say", "mkbibquote", "textquote", "blockquote", "textcquote", "blockcquote", "epigraph"}
    | {"foreignquote", "hyphenquote", "foreignblockquote"}
)
_SPECIALS = {"~": "\xa0", "``": "“", "''": "”", "--": "–", "---": "—", "&": CELL, "!`": "¡", "?`": "¿"}
_SYMBOLS = {"\\": BREAK, "newblock": " ", "par": BREAK, " ": " ", ",": "\u202f", "\n": " ", "-": "", "/": "", "@": ""}
_SYMBOLS |= {"dots": "…", "ldots": "…", "textellipsis": "…", "LaTeX": "LaTeX", "TeX": "TeX"}
_SYMBOLS |= {"textquotedblleft": "“", "textquotedblright": "”", "glqq": "„", "grqq": "“", "og": "«", "fg": "»"}
_SYMBOLS |= {"flqq": "«", "frqq": "»", "glq": "‚", "grq": "‘", "lq": "‘", "rq": "’"}
_MARKS: dict[str, Any] = {"emph": "emphasis", "textit": "emphasis", "texttt": "code", "textsuperscript": "raised"}


class TexError(Exception):
    """Why a paragraph cannot be read."""


class TexText(NamedTuple):
    body: Body
    #: Each footnote, by the label that its mark has.
    notes: tuple[tuple[str, Body], ...]


@lru_cache(REMEMBERED)
def tex_text(source: str) -> TexText:
    try:
        return _parsed(source)
    except RecursionError:
        raise TexError("its braces are nested too deeply") from None
    except (IndexError, AttributeError, TypeError, latexwalker.LatexWalkerError):  # how pylatexenc meets a cut macro
        raise TexError("a command in it lacks its argument") from None


def _parsed(source: str) -> TexText:
    walk = _Walk(source)
    if _MAY_BE_RESPELT.search(source):
        for pattern, meant in _RESPELT.items():
            source = re.sub(pattern, partial(_padded, meant), source)
    if re.search(r"[\\{}$%~&]|``|''|--", source):
        # In an address, % and # are themselves.
        safe = _VERBATIM.sub(lambda found: found[0].replace(found[1], "x" * len(found[1])), source)
        safe = _INLINE_CODE.sub(lambda found: "\\verb|".ljust(len(found[0]) - 1, "x") + "|", safe)
        walker = latexwalker.LatexWalker(safe, latex_context=_context(), tolerant_parsing=True)
        at = 0
        while at < len(safe):  # a stray closing brace ends a run
            nodes, start, length = walker.get_latex_nodes(at)
            walk.nodes(nodes)
            at = max(start + length, at + 1)
    else:
        walk.out.add(source.replace("`", "‘").replace("\r", " "), 0)
    return TexText(walk.out.body(), tuple(walk.notes))


def _padded(meant: str, written: re.Match[str]) -> str:
    return meant.ljust(len(written[0]))


@cache
def _context() -> Any:
    context = latexwalker.get_default_latex_context_db()
    specs = [macrospec.MacroSpec(name, arguments) for name, arguments in _ARGUMENTS.items()]
    context.add_context_category("citing", macros=specs, prepend=True)
    known = context.get_macro_spec
    citing = macrospec.MacroSpec("cite", "*[[{")
    context.get_macro_spec = lambda name: citing if _CITE.fullmatch(name) else known(name)
    return context


@lru_cache(1024)
def _symbol(source: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    try:
        return str(LatexNodes2Text().latex_to_text(source))
    except (IndexError, KeyError, AttributeError, TypeError, ValueError):  # a macro that lacks its arguments
        return ""


class _Walk:
    def __init__(self, source: str) -> None:
        self._source = source
        self.out = Builder()
        self.notes: list[tuple[str, Body]] = []
        self._resume = 0

    def nodes(self, nodes: Any) -> None:
        at, emphasised = self.out.length, False
        for node in nodes or ():
            if node is not None and node.pos >= self._resume:
                emphasised = emphasised or getattr(node, "macroname", "") in ("em", "it", "itshape")
                self._node(node, node.pos, node.pos + node.len)
        if emphasised:
            self.out.marks.append(Mark("emphasis", at, self.out.length))

    def _node(self, node: Any, start: int, end: int) -> None:
        out, at = self.out, self.out.length
        if isinstance(node, latexwalker.LatexCharsNode):
            out.add(node.chars.replace("`", "‘").replace("\r", " "), start)
        elif isinstance(node, latexwalker.LatexSpecialsNode):
            out.add(_SPECIALS.get(node.specials_chars, node.specials_chars), start, end)
        elif isinstance(node, latexwalker.LatexMacroNode):
            self._macro(node.macroname, list(getattr(node.nodeargd, "argnlist", ())), start, end)
        elif isinstance(node, latexwalker.LatexMathNode):
            self.nodes(node.nodelist)
            out.marks.append(Mark("code", at, out.length))
        elif not isinstance(node, latexwalker.LatexCommentNode):
            self.nodes(node.nodelist)

    def _inside(self, argument: Any) -> tuple[str, tuple[int, int]]:
        edge = isinstance(argument, latexwalker.LatexGroupNode)
        span = argument.pos + edge, argument.pos + argument.len - edge
        return self._source[span[0] : span[1]], span

    def _macro(self, name: str, arguments: list[Any], start: int, end: int) -> None:
        out, at = self.out, self.out.length
        given = [each for each in arguments if each is not None]
        if name in _SYMBOLS:
            out.add(_SYMBOLS[name], start, end)
            out.add(" " if name.isalpha() and name.endswith("dots") and self._source[end - 1] == " " else "", end - 1)
        elif _SILENT.fullmatch(name):
            return
        elif given and _CITE.fullmatch(name):
            self._cite(name, given[-1], start, end)
        elif given and name in ("url", "href", "doi"):
            written, span = self._inside(given[0])
            url = re.sub(r"\\(?=[\W_])", "", written)
            self.nodes(given[1:]) if name == "href" else out.add(url, *span)
            out.add("" if out.length > at else MASK, start, end)
            out.marks.append(Mark("link", at, out.length, url, span, (start, end)))
        elif given and name in ("footnote", "endnote", "footnotetext"):
            self.out = Builder()
            self.nodes(given[-1:])
            label = f"{len(self.notes)}-{hash(self._source):x}"
            self.notes.append((label, self.out.body()))
            self.out = out
            out.add(MASK, start, end)
            out.marks.append(Mark("note", at, out.length, label))
        elif given and name in _QUOTING:
            self._quote(name, arguments, given, start, end)
        elif name.endswith("ref") or name in ("verb", "path", "nolinkurl"):
            shown = re.sub(r"\A\\\w+(?:\[.*?\]|\{\w+\}(?=..))?.", "", self._source[start : end - 1])
            out.add("…" if name.endswith("ref") else shown, start, end)
            out.marks.append(Mark("code", at, out.length))
        elif given and (len(name) > 1 and name.isalpha()) and name not in ("frac", "sqrt"):
            self.nodes(
                given[-1:] if name in _LAST_ARGUMENT else [each for each in given if self._source[each.pos] != "["]
            )
            if name in _MARKS:
                out.marks.append(Mark(_MARKS[name], at, out.length))
        else:
            out.add(_symbol(self._source[start:end]), start, end)

    def _cite(self, name: str, argument: Any, start: int, end: int) -> None:
        keys = self._inside(argument)[0]
        more = re.compile(r"(?:\[[^\[\]]*\]){0,2}\{([^{}]*)\}")
        while name.endswith("cites") and (found := more.match(self._source, end)):
            keys, end = f"{keys},{found[1]}", found.end()
            self._resume = end
        keys, at = re.sub(r"%.*|\s", "", keys), self.out.length
        is_name = _READ_AS_WORDS.fullmatch(name)
        if re.search(r"\w", keys) and "#" not in keys:
            self.out.add(keys if is_name else MASK, start, end)
            self.out.marks.append(Mark("name" if is_name else "key", at, self.out.length, keys))

    def _quote(self, name: str, arguments: list[Any], given: list[Any], start: int, end: int) -> None:
        self.out.add("“", start, start + 1)
        self.nodes(given[:1] if name == "epigraph" else given[-1:])
        self.out.add("”", end - 1, end)
        if name.endswith("cquote") and len(arguments) > 3 and arguments[3]:
            self._cite("cite", arguments[3], start, end)
        elif len(given) > 1 and name in ("epigraph", "textquote", "blockquote"):
            self.out.add(" ", end, end)
            self.nodes(given[1:] if name == "epigraph" else arguments[1:2])
