"""The tools: which operation each runs, and which of its parameters an agent may give."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from provlsp.documents.model.store import MemoryStore
from provlsp.mcp import advice
from provlsp.mcp.confinement import AgentHost
from provlsp.mcp.paging import Answer
from provlsp.operations import check, operation, verify_documents
from provlsp.operations.arguments import parameters
from provlsp.operations.base import Operation, Result
from provlsp.operations.documents import Given

_ARGUMENTS = {
    "paths": "Paths inside the server's folder, relative to it.",
    "path": "A folder inside the server's folder.",
    "bibliographies": "BibTeX or CSL-JSON files that the documents do not name themselves.",
    "text": "A draft that is in no file. Nothing is stored of it.",
    "refresh": "Fetch again the sources that are stored.",
    "strict": "Let warnings fail too.",
    "fix": "Apply the fixes that change form and never evidence.",
    "url": "An http or https address.",
    "quote": "The source's words, without quotation marks around them.",
    "statement": "The sentence that the source is to back.",
    "id": "The claim's ID, such as CLAIM-BUS-01.",
    "domain": "The claim's topic. A new claim needs it, with url, quote and statement.",
    "published": 'The date exactly as the page shows it, or "unknown".',
    "candidate": "Which of an ambiguous quote's passages to take, from 1.",
    "force": "Replace a receipt that is filled in.",
    "snapshot": "Store the page's text as well as the excerpt.",
    "from_file": "A page that the user saved from a browser, to be read and not fetched. Never one that you wrote.",
    "library": "The library's folder, if there are several.",
    "ids": "Only these.",
    "sample": "Only a review sample of the claims that are acted on.",
    "seed": "Repeats the sample that gave this seed.",
    "refs": "The manifest.",
    "base": "A git revision to compare with, such as origin/main.",
}


class Tool(NamedTuple):
    """`withheld` are the operation's parameters that an agent may not give.

    An answer that `is_estimate` has no "ok", which would read as a pass.
    """

    description: str
    operation: Operation[Any, Any]
    advice: Callable[[Answer], str]
    withheld: Sequence[str] = ()
    run: Callable[[Any, AgentHost], Awaitable[Result]] | None = None
    is_estimate: bool = False

    def schema(self) -> dict[str, Any]:
        schema = TypeAdapter(self.operation.params).json_schema()
        return _plain(schema, schema.get("$defs", {}), self.withheld)

    async def answer(self, arguments: Mapping[str, Any], host: AgentHost) -> Answer:
        params = parameters(self.operation.params, arguments, withheld=self.withheld)
        result = await (self.run or self.operation)(params, host)
        verdict = {} if self.is_estimate else {"ok": result.ok}
        answer = {**verdict, "message": result.summary(), **result.to_json()}
        return {"next": " ".join([self.advice(answer), *host.hints]), **answer}


def _plain(schema: dict[str, Any], shapes: dict[str, Any], withheld: Sequence[str] = ()) -> dict[str, Any]:
    """Without references and unions with null, which some clients' models refuse."""
    if "$ref" in schema:
        return _plain(shapes[schema["$ref"].rpartition("/")[2]], shapes)
    whole = {**schema.get("anyOf", [{}])[0], **schema}
    plain = {key: whole[key] for key in ("type", "enum", "default", "required") if whole.get(key) is not None}
    if "items" in whole:
        plain["items"] = _plain(whole["items"], shapes)
    if "properties" in whole:
        plain["additionalProperties"] = False
        plain["properties"] = {
            name: _plain(each, shapes) | ({"description": _ARGUMENTS[name]} if name in _ARGUMENTS else {})
            for name, each in whole["properties"].items()
            if name not in withheld
        }
    return plain


@dataclass(frozen=True)
class _CheckParams:
    paths: Sequence[str] = ()
    strict: bool = False
    fix: bool = False


async def _check(params: _CheckParams, host: Any) -> check.CheckResult:
    paths = params.paths or ["."]
    return check.check(host.workspace(paths), paths, fix=params.fix, strict=params.strict)


async def _verify(params: verify_documents.Params, host: AgentHost) -> Result:
    """A store at the top of a repository may lie above the folder. Then nothing is stored, and the answer says so."""
    opened = Given(params.paths, params.bibliographies).open(host) if params.paths else []
    if all(host.holds(each.project.root) for each in opened):
        return await verify_documents.verify(params, host)
    result = await verify_documents.verify(params, host, MemoryStore())
    note = "Nothing was stored, so check will not see this: .provlsp/ belongs above the folder of this server."
    result.results.projects[0].not_checked.append(note)
    return result


def _all_but(name: str, *offered: str) -> list[str]:
    return [field.name for field in fields(operation(name).params) if field.name not in offered]


TOOLS = {
    "find_passages": Tool(
        "Before you cite a source, see what it says. Gives its best passages for a statement, word for word, and an "
        "estimate of whether they back it. The url may be a DOI or an arXiv id.",
        operation("find_passages"),
        advice.after_passages,
        is_estimate=True,
    ),
    "check_quote": Tool(
        "Try a quotation against a source. The outcome is found, changed (with the nearest passage and the "
        "differences), absent, or unchecked if the source could not be read. The url may be a DOI or an arXiv id.",
        operation("check_quote"),
        advice.after_quote,
    ),
    "verify": Tool(
        "Check documents (Markdown, LaTeX, DOCX, text, BibTeX) against their sources: does each exist, are the quoted "
        "words in it, does it back the sentence? Call it before you hand a draft over. Keeps what it read in "
        ".provlsp/, and never changes a document.",
        verify_documents.OPERATION,
        advice.after_check,
        _all_but("verify_documents", "paths", "bibliographies", "text", "text_format", "refresh", "strict"),
        _verify,
    ),
    "check": Tool(
        "Check offline, against the stored evidence: verified documents, libraries, refs.json and source cards. It is "
        "quick, so call it after each edit. By default it takes the whole folder.",
        Operation("check", "Checking", _CheckParams, frozenset({"writes"}), _check),
        advice.after_check,
    ),
    "gate": Tool(
        "What CI runs: check, with every source fetched anew and nothing stored believed or changed. With base, it "
        "also reports each claim that stayed while its check got weaker.",
        operation("gate"),
        advice.after_check,
    ),
    "citations": Tool(
        "List each cited statement of documents, with its sources and what is known of it. Fetches nothing.",
        operation("citations"),
        advice.after_check,
    ),
    "capture": Tool(
        "Add a claim to a research library (sources.md): fetch the page, cut the quoted passage from it, and write "
        "the receipt and the row. Writes nothing if the words are not on the page.",
        operation("capture"),
        advice.after_capture,
    ),
    "capture_many": Tool(
        "Capture several claims in one call. Each is written or refused on its own.",
        operation("capture_many"),
        advice.after_items,
    ),
    "refetch": Tool(
        "See whether each excerpt of a research library is still on its live page. Changes nothing.",
        operation("refetch"),
        advice.after_items,
    ),
    "init": Tool("Start a research library, for capture to write to.", operation("init"), lambda _: "Call capture."),
    "verify_references": Tool(
        "Fetch each reference of a refs.json, judge its assertions, and write the records beside it.",
        operation("verify_references"),
        advice.after_items,
        _all_but("verify_references", "refs", "ids"),
    ),
}
