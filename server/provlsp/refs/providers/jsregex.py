"""Users' patterns: JavaScript's dialect on the `regex` module, under a time limit."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

import regex

TIMEOUT_SECONDS = 5
# The compiler unrolls counted repeats, so nested counts multiply.
_MOST_REPEATS = 100_000
_LONGEST_PATTERN = 10_000

_LINE_ENDS = r"\n\r\u2028\u2029"
_WORD = "A-Za-z0-9_"
_SETS = {"d": "0-9", "w": _WORD, "s": r"\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"}
_BOUNDARIES = {"b": r"(?a:\b)", "B": r"(?a:\B)"}
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "v": "\v", "0": "\0", "b": "\b"}
_ESCAPE = (
    r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"
    r"|\\(?:u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]{1,6}\}|x[0-9a-fA-F]{2}|c[A-Za-z]|[pP]\{[\w=]+\}|.)"
)
_TOKEN = re.compile(
    rf"\\k<\w+>|\\[1-9][0-9]*|{_ESCAPE}|\[(?:\\.|[^\]\\])*\]|\(\?(?:[:=!]|<[=!]|<\w+>|[ims]*-?[ims]*:)"
    r"|(?:[*+?]|\{[0-9]+(?:,[0-9]*)?\})\??|.",
    re.DOTALL,
)
_CLASS_ATOM = re.compile(rf"{_ESCAPE}|.", re.DOTALL)


class PatternError(ValueError):
    """The message completes "The pattern ..."."""


@lru_cache(maxsize=256)
def compiled(pattern: str, flags: str = "") -> regex.Pattern[str]:
    if len(pattern) > _LONGEST_PATTERN:
        raise PatternError(f"is longer than the limit of {_LONGEST_PATTERN:,} characters")
    try:
        translated = _translate(pattern, flags)
        return regex.compile(rf"\G(?:{translated})" if "y" in flags else translated, regex.I if "i" in flags else 0)
    except regex.error as error:
        raise PatternError(
            f"is not a JavaScript regular expression ({str(error).partition(' at position')[0]})"
        ) from error
    except (RecursionError, OverflowError) as error:
        raise PatternError("is nested too deeply, or has too large a count") from error


def check_group(pattern: str, flags: str, group: int) -> None:
    if group > compiled(pattern, flags).groups:
        raise PatternError(f"has no group {group}: put ( ) round the part to keep")


def captures(
    pattern: str, flags: str, group: int, text: str, *, every: bool, skip: Sequence[tuple[int, int]] = ()
) -> list[str]:
    """A capture that starts inside one of the ordered spans in `skip` is passed over."""

    def counts(found: regex.Match[str]) -> bool:
        before = bisect_left(skip, (found.start(group),))
        return not before or skip[before - 1][1] <= found.start(group)

    matches = compiled(pattern, flags).finditer(text, concurrent=True, timeout=TIMEOUT_SECONDS)
    try:
        return [found[group] or "" for found in islice(filter(counts, matches), None if every else 1)]
    except (TimeoutError, MemoryError) as error:
        raise PatternError(f"timed out after {TIMEOUT_SECONDS:g} s: simplify it, or use a selector") from error


def _translate(pattern: str, flags: str) -> str:
    by_line = "m" in flags
    simple = {
        ".": "(?s:.)" if "s" in flags else f"[^{_LINE_ENDS}]",
        "^": f"(?<![^{_LINE_ENDS}])" if by_line else r"\A",
        "$": f"(?![^{_LINE_ENDS}])" if by_line else r"\Z",
        "{": r"\{",
        "}": r"\}",
    }
    pieces, sizes, last = [], [0], 0  # `last` is the unrolled size of what a count would repeat; 0 if nothing can be
    for token in _TOKEN.findall(pattern):
        if token[0] in "*+?" or (token[0] == "{" and len(token) > 1):
            if not last:
                raise PatternError(f"is not a JavaScript regular expression (nothing to repeat before {token})")
            sizes[-1] += last * max(int(re.split("[,}]", token[1:])[0][:9]) - 1, 0) if token[0] == "{" else 0
            last = 0
        elif token[0] == "(":
            sizes.append(0)
            last = 0
        else:
            last = max(sizes.pop(), 1) if token == ")" and len(sizes) > 1 else int(token != "|")
            sizes[-1] += last
            token = simple.get(token) or _atom(token)  # noqa: PLW2901
        if sizes[-1] > _MOST_REPEATS:
            raise PatternError(f"repeats something more than the limit of {_MOST_REPEATS:,} times")
        pieces.append(token)
    return "".join(pieces)


def _atom(token: str) -> str:
    if token == "[":
        raise PatternError("is not a JavaScript regular expression (a [ is never closed)")
    if token[0] == "[":
        return _character_class(token[1:-1])
    if token[0] != "\\" or len(token) == 1:
        return token
    if token.startswith("\\k<") or token[1] in "123456789":
        # JavaScript lets a reference to a group that took no part match nothing.
        name = token[3:-1] if token[1] == "k" else token[1:]
        return rf"(?({name})\g<{name}>)"
    return _BOUNDARIES.get(token[1]) or _set(token) or _literal(token)


def _character_class(body: str) -> str:
    negated = body.startswith("^")
    atoms = _CLASS_ATOM.findall(body[negated:])
    if any({f"\\{letter}", f"\\{letter.upper()}"} <= set(atoms) for letter in _SETS):
        return "(?!)" if negated else "(?s:.)"
    members, sets = "", []
    while atoms:
        is_range = len(atoms) > 2 and atoms[1] == "-" and not _set(atoms[0]) and not _set(atoms[2])
        if is_range:
            members += f"{_literal(atoms[0])}-{_literal(atoms[2])}"
        elif atoms[0][1:] in _SETS:
            members += _SETS[atoms[0][1:]]
        elif named := _set(atoms[0]):
            sets.append(named)
        else:
            members += _literal(atoms[0])
        del atoms[: 3 if is_range else 1]
    if members and not sets:
        return f"[{'^' * negated}{members}]"
    either = "|".join([f"[{members}]"] * bool(members) + sets) or "(?!)"
    return f"(?:(?!{either})(?s:.))" if negated else f"(?:{either})"


def _set(token: str) -> str | None:
    if token[:3] in ("\\p{", "\\P{"):
        return token
    members = _SETS.get(token[1:].lower())
    return members and f"[{'^' * token[1].isupper()}{members}]"


def _literal(token: str) -> str:
    if len(token) <= 2:
        code = ord(_CONTROLS.get(token[1:], token[-1]))
    elif token[1] == "c":
        code = ord(token[2]) % 32
    elif len(token) == 12:
        code = 0x10000 + ((int(token[2:6], 16) - 0xD800) << 10) + int(token[8:], 16) - 0xDC00
    else:
        code = int(token[2:].strip("{}"), 16)
    if code > 0x10FFFF:
        raise PatternError(f"names a character that does not exist ({token})")
    return f"\\U{code:08x}"
