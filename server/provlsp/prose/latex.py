"""LaTeX as blocks. It is cut into paragraphs first, so that an edit has only its own parsed again."""

import os
import re

from provlsp.core.text import TextFile
from provlsp.prose.blocks import Block, Kind, with_line_feeds
from provlsp.prose.model import Problem
from provlsp.prose.outline import Named, Outline
from provlsp.prose.tex_text import TexError, tex_text

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,300}\}){0,300}\}){0,1000}\}"
_TOKEN = re.compile(
    r"\\(?:(?P<edge>begin|end)\s*\{(?P<environment>[^{}\n]{1,60})\}"
    r"|(?P<names>input|include|subfile|bibliography|addbibresource|nocite"
    r"|(?:sub)?import\*?\{(?P<folder>[^{}]{0,500})\})"
    r"(?:\[[^\]\n]{0,200}\])?(?:\s*\{(?P<name>[^{}]{1,8000})\}|(?<=input) +(?P<bare>[\w./-]+))"
    rf"|(?P<level>chapter|(?:sub){{0,2}}section|paragraph)\*?(?:\[[^\]\n]{{0,300}}\])?(?P<title>{_GROUP})"
    r"|bibitem\s*(?:\[(?:[^\[\]]|\[[^\[\]]{0,300}\]){0,2000}\])?[\s%]*\{(?P<key>[^{}]{1,300})\}|(?P<item>item)\b"
    r"|(?P<row>\\)|(?P<unread>iffalse|endinput)\b|(?:url|href)\{[^{}\n]{0,8000}\}"
    r"|verb\*?(?P<bar>[^\w\s]).{0,500}?(?P=bar)|[^a-zA-Z])"
    r"|%[^\n]*|\{[^{}\\%\n]{0,200}\}|(?P<brace>[{}])|(?P<blank>\n[ \t\r]*(?=\n))"
)
_UNREAD = re.compile(
    r"(?:[Vv]erbatim|lstlisting|minted|comment|filecontents|tikzpicture|equation|align|gather|multline|eqnarray"
    r"|displaymath|algorithmic|alltt)\*?"
)
_QUOTES = re.compile(r"quot(?:e|ation|ing)|displayc?quote|verse")
_TABLES = re.compile(r"(?:tabular[xy]?|longtable|tblr)\*?")
_OPTIONS = re.compile(rf"(?:\[[^\]\n]{{0,200}}\]|{_GROUP}){{0,3}}")
# After any other environment, a group is the start of its text.
_TAKES_GROUPS = re.compile(
    rf"{_TABLES.pattern}|minipage|multicols\*?|(?:wrap|sub)(?:figure|table)|thebibliography|column|adjust(?:box|width)"
    r"|spacing|list|array|otherlanguage\*?|addmargin|restatable\*?|deluxetable\*?"
)
_OPTION = re.compile(r"\[(?![^\]\n]{0,200}cite)[^\]\n]{0,200}\]")
_LEVELS = {"chapter": "1", "section": "2", "subsection": "3", "subsubsection": "4", "paragraph": "5"}
#: A brace that is never closed must not make one paragraph of all that follows.
_LONGEST_GROUP = 10_000


def read_latex(file: TextFile) -> Outline:
    return _Reader(file).read()


class _Reader:
    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._text = with_line_feeds(file.text)
        self._outline = Outline()
        self._notes: list[Block] = []
        self._start = self._quote = self._tables = 0
        self._kind: Kind = "paragraph"
        self._label = ""
        #: The items so far of each open list; None for one without numbers.
        self._counts: list[int | None] = []
        self._speaks = not re.search(r"(?m)^[^%\n]*\\begin\s*\{document\}", self._text)

    def read(self) -> Outline:
        text = self._text
        at = depth = 0
        while token := _TOKEN.search(text, at):
            at = token.end()
            if token.lastgroup is None or token.lastgroup == "bar":
                continue
            if token["brace"]:
                depth = max(depth + (1 if token[0] == "{" else -1), 0)
            elif token["unread"] or (token["edge"] == "begin" and _UNREAD.fullmatch(token["environment"])):
                at = self._pass_over(token)
            elif token["names"]:
                self._cut(token.start(), at)
                self._name(token)
            elif depth == 0 or token["key"] or token["level"] or at - self._start > _LONGEST_GROUP:
                depth = 0
                at = self._structure(token)
        self._cut(len(text), len(text))
        self._outline.parts += self._notes
        return self._outline

    def _pass_over(self, token: re.Match[str]) -> int:
        closing = r"\\(?:fi|else)\b" if token["unread"] else rf"\\end\s*\{{{re.escape(token['environment'])}\}}"
        end = None if token["unread"] == "endinput" else re.compile(closing).search(self._text, token.end())
        if not end and token["unread"] != "endinput":
            message = "This is never ended, so nothing after it was read. End it."
            self._outline.problems.append(Problem("unreadable", self._file.at(*token.span()), message))
        self._cut(token.start(), end.end() if end else len(self._text))
        return self._start

    def _structure(self, token: re.Match[str]) -> int:
        """Returns where to go on."""
        start, end = token.span()
        if (token["row"] and not self._tables) or (token["blank"] and self._kind == "entry"):
            return end
        self._cut(start, end)
        self._kind, self._label = "row" if self._tables else "paragraph", ""
        if token["key"]:
            self._kind, self._label = "entry", token["key"].strip()
        elif token["item"]:
            self._kind = "item"
            if self._counts and (count := self._counts[-1]) is not None:
                self._counts[-1] = count + 1
                self._label = str(count + 1) if len(self._counts) == 1 else ""
        elif token["level"]:
            self._start, self._kind, self._label = token.start("title"), "heading", _LEVELS[token["level"]]
            self._cut(end, end)
            self._kind, self._label = "paragraph", ""
        elif name := token["environment"]:
            begins = token["edge"] == "begin"
            options = (_OPTIONS if _TAKES_GROUPS.fullmatch(name) else _OPTION).match(self._text, end)
            self._start = options.end() if options and begins else end
            if begins and name == "displaycquote":  # its arguments are a citation's
                self._start = start
                self._quote = end
                return end
            if name == "document":
                self._speaks = begins
            elif _QUOTES.fullmatch(name):
                self._quote = end if begins else 0
            elif name in ("enumerate", "itemize", "description"):
                self._counts = [*self._counts[-8:], 0 if name == "enumerate" else None] if begins else self._counts[:-1]
            elif _TABLES.fullmatch(name):
                self._tables = max(self._tables + (1 if begins else -1), 0)
                self._kind = "row" if self._tables else "paragraph"
        return self._start

    def _name(self, token: re.Match[str]) -> None:
        outline, group = self._outline, "name" if token["name"] else "bare"
        lists = {
            "bibliography": outline.bibliographies,
            "addbibresource": outline.bibliographies,
            "nocite": outline.also_listed,
        }
        for each in re.compile(r"[^,\s](?:[^,]*[^,\s])?").finditer(self._text, *token.span(group)):
            named = Named(os.path.join(token["folder"] or "", each[0]), self._file.at(*each.span()))
            if token["names"] in lists:
                lists[token["names"]].append(named)
            elif self._speaks and "#" not in named.name:
                outline.parts.append(named)

    def _cut(self, end: int, resume: int) -> None:
        source = self._text[self._start : end]
        base, self._start = self._start + len(source) - len(source.lstrip()), resume
        if not self._speaks or not (source := source.strip()):
            return
        try:
            body, notes = tex_text(source)
        except TexError as error:
            message = f"This paragraph cannot be read: {error}. Mend it."
            self._outline.problems.append(Problem("unreadable", self._file.at(base, base + 1), message))
            return
        if body.text.strip():
            self._outline.parts.append(Block(self._file, base, body, self._kind, self._label, self._quote))
        self._notes += [Block(self._file, base, note, "note", label) for label, note in notes]
