"""What a receipt must hold, whatever its row says."""

from __future__ import annotations

import re
from collections.abc import Iterator

from provlsp.core.findings import Edit, Finding, Fix, Related, replace
from provlsp.core.text import Location, split_lines
from provlsp.core.wording import quoted
from provlsp.library import catalog
from provlsp.library.model.ledger import Claim
from provlsp.library.model.receipt import MIN_EXCERPT, OWN_FIELD, REQUIRED, Receipt, visible
from provlsp.library.model.times import with_z

WANTED = {
    "url": "the address that was fetched",
    "fetched_at": "the UTC time of the fetch, as YYYY-MM-DDTHH:MM:SSZ",
    "tool": "the program that fetched the page",
    "result": "what the fetch returned, such as its HTTP status",
    "published": "the date as the page prints it, or unknown",
    "excerpt": f"{MIN_EXCERPT} characters or more copied from the page, each line indented by two spaces",
}


def presence(receipt: Receipt, claim: Claim, *, needs_excerpt: bool) -> Iterator[Finding]:
    values = receipt.values
    for name in REQUIRED:
        value = values.get(name, "")
        is_blank = len(value) < 3 and not visible(value).strip("\"'")
        if is_blank and (needs_excerpt or name != "excerpt"):
            yield _missing(receipt, claim, name)
    if receipt.field_count != len(values):
        first = {field.name: field for field in reversed(receipt.fields())}
        for field in receipt.fields():
            if field != (earlier := first[field.name]):
                message = (
                    f"{field.name} is already given on line {earlier.label.line_number}. "
                    "Remove one, or indent it if it is excerpt text."
                )
                yield catalog.DUPLICATE_FIELD.at(
                    field.label, message, related=[Related(earlier.label, "first given here")]
                )


def _missing(receipt: Receipt, claim: Claim, name: str) -> Finding:
    from provlsp.core.edits import appended

    source = receipt.source
    known = {"url": claim.url, "published": claim.published}.get(name)
    if field := receipt.field(name):
        fixes = [replace(f"Take {name} from the ledger", field.value, f" {known}")] if known else []
        return catalog.MISSING_FIELD.at(field.label, f"{name} is empty. Give {WANTED[name]}.", fixes=fixes)
    spelling = r"(?im)^[ \t*`>-]{0,8}" + name.replace("_", "[-_ *]{0,2}") + r"[*` ]{0,3}[:=](?:\*\*)?"
    for slip in re.finditer(spelling, source.text.replace("\\", " ")):
        if not receipt.block[0] <= slip.start() < receipt.block[1]:
            label = source.at(*slip.span())
            message = (
                f"The receipt has no {name} field: {quoted(label.text)} is not read as one. Write {name}: "
                "at the start of the line."
            )
            return catalog.MISSING_FIELD.at(label, message, fixes=[replace(f"Write {name}:", label, f"{name}:")])
    for other in receipt.fields():
        if joined := re.search(r"(?<= )" + name.replace("_", r"\\?_") + ":(?= |$)", other.value.text):
            message = (
                f"The {name} field has run into the line of {other.name}, as when a formatter wraps prose. "
                "Restore the file, or start a new line here."
            )
            return catalog.MISSING_FIELD.at(source.at(*(other.value.start + at for at in joined.span())), message)
    line = "excerpt: |\n" if name == "excerpt" else f"{name}: {known or ''}".rstrip() + "\n"
    following = next((field for field in receipt.fields() if field.name not in REQUIRED[: REQUIRED.index(name)]), None)
    edit = (
        Edit(source.at(following.label.start), line.replace("\n", source.newline))
        if following
        else appended(source, line)
    )
    message = f"The receipt has no {name} field. Add it, with {WANTED[name]}."
    return catalog.MISSING_FIELD.at(source.line(0), message, fixes=[Fix(f"Add the {name} field", [edit])])


def style(receipt: Receipt) -> Iterator[Finding]:
    source = receipt.source
    if receipt.is_unindented:
        block = source.at(*receipt.block)
        # Text that stands apart from the field, or holds a heading or a field of its own, may be a note.
        may_be_notes = re.search(rf"\A\n *\n|\n(?:#+ |{OWN_FIELD})|\n\n\W*\w+\W*: ", re.sub(r"\r\n?", "\n", block.text))
        yield _unindented(receipt.place("excerpt"), safe=not may_be_notes)
    for name, value in receipt.values.items() if receipt.is_styled else ():
        field = receipt.field(name)
        if field and name != "excerpt" and field.value.text != value:
            advice = "Write unknown, in lower case." if value == "unknown" else "Write it bare."
            message = f"Other tools take this {name} literally, as it is written. {advice}"
            yield catalog.FIELD_STYLE.at(
                field.value, message, fixes=[replace("Write it plainly", field.value, value, safe=True)]
            )
        elif field and name == "excerpt" and field.value.text != "|":
            head = source.at(field.label.end, field.value.end)
            is_text = bool(field.value.text) and receipt.place("excerpt").start == field.value.start
            if is_text and receipt.block[0] == receipt.block[1]:
                continue
            plain = f" |{source.newline}  {field.value.text}" if is_text else " |"
            message = "Other tools read the lines below only after a plain |. Write excerpt: | on a line of its own."
            where = source.at(field.label.start, field.value.end)
            is_safe = re.match(r"[|>]\S* ", field.value.text) is None  # else words follow the mark
            yield catalog.FIELD_STYLE.at(where, message, fixes=[replace("Write excerpt: |", head, plain, safe=is_safe)])


def _unindented(lines: Location, *, safe: bool) -> Finding:
    # The first line may start with white space that is no indent, such as a form feed.
    source, start, end = lines
    lines = source.at(start - source.position(start)[1], end)
    fixed = "".join(f"  {line}" if line.strip() else line for line in split_lines(lines.text))
    message = (
        "This text is not part of the excerpt, because it is not indented. Indent each line by two spaces. "
        "If a formatter did this, see that it changed no character too."
    )
    return catalog.EXCERPT_INDENT.at(lines, message, fixes=[replace("Indent the excerpt", lines, fixed, safe=safe)])


def run_on(receipt: Receipt) -> Iterator[Finding]:
    """Lines outside the excerpt are allowed, so they are questioned only where the excerpt is evidently cut off."""
    if lines := receipt.run_on():
        if receipt.excerpt_length < MIN_EXCERPT:
            yield _unindented(lines, safe=False)
        elif receipt.values["excerpt"][-1].isalnum() or lines.text[0].islower():
            yield _unindented(lines, safe=False)._replace(severity="warning")


def misspelt_snapshot(receipt: Receipt) -> Iterator[Finding]:
    """It would otherwise switch off the comparison with the page."""
    for slip in re.finditer(r"(?im)^([^\w\r\n]{0,8}snap[\w ]{0,6}\W{1,5})sha256:[0-9a-f]{64}", receipt.source.text):
        label = receipt.source.at(*slip.span(1))
        message = "This is not read as the snapshot field, so the excerpt is unchecked. Start the line with snapshot:."
        yield catalog.SNAPSHOT_DAMAGED.at(label, message, fixes=[replace("Write snapshot:", label, "snapshot: ")])


def invalid_timestamp(receipt: Receipt) -> Finding:
    value, where = receipt.values["fetched_at"], receipt.place("fetched_at")
    if spelt := with_z(value):
        message = f"{quoted(value)} is not in the accepted form. Write {spelt}."
        return catalog.INVALID_TIMESTAMP.at(where, message, fixes=[replace(f"Write {spelt}", where, spelt, safe=True)])
    return catalog.INVALID_TIMESTAMP.at(
        where, f"{quoted(value)} is not a real timestamp in the accepted form. Give {WANTED['fetched_at']}."
    )


def shows_date(excerpt: str, published: str) -> bool:
    """Whether a one-line excerpt has the date as whole tokens."""
    if excerpt.isascii() and published[-1].isalnum() and _has_tokens(excerpt, published):
        return True
    excerpt, published = visible(excerpt), visible(published)
    if any(char >= "\u2e80" for char in published):  # scripts that wrap lines anywhere
        excerpt, published = (re.sub(r"(?<!\d) | (?!\d)", "", text) for text in (excerpt, published))
    return any(map(str.isalnum, published)) and _has_tokens(excerpt, published)


def _has_tokens(text: str, tokens: str) -> bool:
    at = text.find(tokens)
    while at >= 0:
        end = at + len(tokens)
        if not _run_together(text[at - 1 : at], tokens[0]) and not _run_together(text[end : end + 1], tokens[-1]):
            return True
        at = text.find(tokens, at + 1)
    return False


def _run_together(neighbour: str, edge: str) -> bool:
    if edge.isdigit():
        return neighbour.isdigit()
    return edge.lower() != edge.upper() and neighbour.lower() != neighbour.upper()
