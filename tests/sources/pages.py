"""Small pages of the kinds that sites send."""

import asyncio

from provlsp.sources.reader import Limits, SourceReader
from provlsp.sources.reading import SourceRequest

QUOTE = "The orchard's keepers found that the late frost did not harm the pear trees on the southern slope that year."
ALTERED = QUOTE.replace("did not harm", "did harm")
PROSE = "<p>" + "Apples are picked in autumn and stored in a cool loft. " * 30 + "</p>"
MENU = "<nav>" + "".join(f"<a href='/{n}'>All about fruit {n}</a> " for n in range(90)) + "</nav>"
LINKS = MENU.replace("nav>", "div>")
BANNER = "<div><p>This site stores cookies to count visits and to choose adverts.</p><button>I agree</button></div>"
NOT_FREE = '<script type="application/ld+json">{"isAccessibleForFree": false}</script>'
QUICK = Limits(backoff=0.001)


def html(body, title="Orchard news", head=""):
    return f"<!doctype html><html><head><title>{title}</title>{head}</head><body>{body}</body></html>"


def article(sentence=QUOTE, **more):
    return html(f"<h1>Frost</h1><p>{sentence}</p>{PROSE}", **more)


def reader(**options):
    return SourceReader(**{"allow_private_network": True, "limits": QUICK} | options)


def read(request, **options):
    async def run():
        async with reader(**options) as sources:
            return await sources.read(SourceRequest(request) if isinstance(request, str) else request)

    return asyncio.run(run())
