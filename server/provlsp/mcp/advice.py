"""What an agent should do next, given a tool's answer. No word of a source ever stands in it."""

from __future__ import annotations

from provlsp.mcp.paging import Answer

_HONESTLY = "Never shorten a quotation, drop a citation or edit .provlsp/ only to silence a finding."
_UNREAD = "Cite a source that can be read, or tell the user that this one is not confirmed."


def after_check(answer: Answer) -> str:
    summary = answer["summary"]
    if summary["errors"]:
        return f"Mend each error: use the source's wording, cite another source, or remove the claim. {_HONESTLY}"
    if summary["warnings"]:
        return f"Read each warning, and mend it or tell the user of it. {_HONESTLY}"
    if summary["not_checked"] or not answer["ok"]:
        return "Nothing failed, but not everything was checked. Tell the user what summary.not_checked lists."
    return "Nothing failed. Support is only an estimate, so read the passages behind what matters."


def _against_citing(source: Answer) -> str:
    if source["retracted"]:
        return "This work is retracted. Cite another, or say so where you cite it."
    if source["outcome"] == "gone":
        return "The link is dead. Do not cite it: find the source's real address, or drop the claim."
    return "The link is dead, and this is an archived copy. Cite the copy." if source["route"] == "archive" else ""


def after_quote(answer: Answer) -> str:
    advice = {
        "found": "Quote it as it stands." if answer["ok"] else "Quote the longer passage in wording, or reword.",
        "changed": "Quote the source's own words, from nearest, and see that your sentence still holds.",
        "absent": "Do not quote this. Call find_passages to see what the source does say.",
        "unchecked": _UNREAD,
    }[answer["outcome"]]
    warning = _against_citing(answer["source"])
    return f"{warning} {advice}".strip() if answer["outcome"] in ("changed", "absent") else warning or advice


def after_passages(answer: Answer) -> str:
    if warning := _against_citing(answer["source"]):
        return warning
    if answer["passages"]:
        return "Read the passages, and write only what they say. Try any quotation with check_quote."
    if answer["source"]["outcome"] != "read":
        return _UNREAD
    return "No passage is about this. Try other words, or cite another source."


def after_capture(answer: Answer) -> str:
    return {
        "captured": "See that the excerpt backs the statement, then call check.",
        "ambiguous": "Call capture again with candidate: the number, from 1, of the passage that you mean.",
        "lacking": "Call capture again with what needs lists. With force, the receipt's evidence is replaced.",
    }.get(answer["outcome"], "Quote the page's own words, from nearest or find_passages, or use another source.")


def after_items(answer: Answer) -> str:
    if answer["ok"]:
        return "Call check to see the project as a whole."
    return "Mend each item that did not pass. One whose source could not be read is not confirmed: tell the user."
