"""A manifest's folder in front of a loopback site, worked on in this process."""

import asyncio
import hashlib
import json
from pathlib import Path

from provlsp.core.edits import edited
from provlsp.core.files import Files
from provlsp.core.project import Checked
from provlsp.engine.context import context_for
from provlsp.net.limits import Limits
from provlsp.refs.actions.verification import Options, verify
from provlsp.refs.layout import ManifestPaths
from provlsp.refs.project import recognise
from tests.support.project import write_files

RECORDS = "verification/records.json"
FERRY = (
    "The harbour board counted 4,200 crossings in March and agreed that the old ferry is not fit for winter service."
)


def providers(base):
    return {
        "api": {"mode": "json", "url": base + "/{key}", "extract": [{"as": "text", "path": "text"}, {"as": "title", "path": "title"}]},
        "site": {"mode": "html", "url": base + "/{key}", "extract": [{"as": "text", "selector": "main"}]},
        "book": {"url": base + "/book", "array": "items", "id": "n", "text": "body"},
    }  # fmt: skip


def ref(name="a", source="api", *, asserts=None, **more):
    return {"id": name, "source": source, "locator": {"key": name}} | ({"assert": asserts} if asserts else {}) | more


def second(key="b", **more):
    return {"via": "provider", "provider": "api", "locator": {"key": key}} | more


BOOK = {"via": "corpus", "corpus": "book"}


def book(*bodies):
    return {"items": [{"n": number, "body": body} for number, body in enumerate(bodies, 1)]}


def foreign_record(url, text=FERRY, **more):
    """A record with only the keys that verification-agent writes."""
    return {
        "id": "a", "label": "", "source": "api", "locator": {"key": "a"}, "profile": "unicode", "notes": "",
        "fetchedUtc": "2025-03-04T10:11:12Z", "url": url, "fields": {"text": text},
        "fingerprints": {"text": hashlib.sha256(text.encode()).hexdigest()[:16] if text else ""},
        "assertions": [], "crossCheck": None, "status": "RETRIEVED", "error": None, "fetchedVia": "fetch", "httpStatus": 200,
    } | more  # fmt: skip


class Desk:
    def __init__(self, root, site):
        self.root, self.site = Path(root), site
        self.layout = ManifestPaths.beside(str(self.root / "refs.json"))
        self.write({"providers.json": providers(site.base)})

    def write(self, files):
        write_files(self.root, files)

    def read(self, name=RECORDS):
        return json.loads((self.root / name).read_text(encoding="utf-8"))

    def manifest(self, *refs):
        self.write({"refs.json": {"refs": list(refs)}})

    def verify(self, *refs, **options):
        """The records by id, as they are on disk afterwards."""
        if refs:
            self.manifest(*refs)
        options = Options(**{"allow_private_network": True, "limits": Limits(backoff=0.001)} | options)
        self.written = asyncio.run(verify(Files(), self.layout, options, lambda *_: None))
        return {record["id"]: record for record in self.read()["records"]}

    def checked(self):
        context = context_for(str(self.root))
        project = recognise(context.files, self.layout.manifest)
        checked = Checked(project)
        project.check(context, checked)
        assert not checked.tracebacks, checked.tracebacks[0]
        return checked

    def findings(self):
        return [finding for finding in self.checked().findings if not finding.mirror]

    def rules(self):
        return sorted(finding.rule for finding in self.findings())

    def marks(self):
        """Each finding's rule with the text that it underlines, less the reminder to verify."""
        return [(each.rule, each.location.text) for each in self.findings() if each.rule != "not-verified"]

    def apply(self, fix):
        source = fix.changes[0].location.source
        Path(source.path).write_bytes(source.encode(edited(source, fix.changes)))
