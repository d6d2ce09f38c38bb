"""A small site about a bridge, and documents that cite it."""

import asyncio

from provlsp.core.policy import Policy
from provlsp.engine.workspace import Workspace
from provlsp.operations.disk import DiskHost
from provlsp.operations.verify_documents import Params, verify
from tests.support.project import write_files

TRUE = "the eastern span is not safe for heavy lorries in high winds"
FALSE = "the eastern span is quite safe for heavy lorries in high winds"
_FILLER = "<p>The footpath on the north side stays open, and the cycle lane moves to the lower deck in May.</p>" * 6


def article(text, title="Bridge review"):
    return f"<html><head><title>{title}</title></head><body><h1>{title}</h1><p>{text}</p>{_FILLER}</body></html>"


REVIEW = article(
    f"The bridge carried 48,000 vehicles a day in 2023.</p><p>Inspectors found that {TRUE}, and asked for a weight "
    "limit. Repairs to the bearings & joints will take two years and cost 5% more than planned."
)
TOLLS = article("Drivers pay at the southern plaza, and residents of the island cross for nothing.", "Tolls")
ROUTES = {"/review": REVIEW, "/tolls": TOLLS}


def quoting(site, quote=TRUE, path="/review"):
    return f'Inspectors wrote that "{quote}" ([review]({site.url(path)})).\n'


def verified(root, files, *paths, **params):
    """Write the files and verify the first, or `paths`, in this process."""
    write_files(root, files)
    named = [str(root / name) for name in paths or list(files)[:1]]
    return asyncio.run(verify(Params(named, **params), DiskHost(Policy(private_network=True, browser=False))))


def checked(root, files=None):
    write_files(root, files or {})
    return Workspace.of_paths([str(root)]).check()


def rules(result):
    """Less the estimate of support, which has its own tests."""
    return [finding.rule for finding in result.findings if finding.rule != "statement-unsupported"]


def outcomes(result):
    return [quote.outcome for citation in result.citations for quote in citation.quotes]
