"""What took a fetcher or its outcome, and the decoder, on top of the reader of sources."""

from __future__ import annotations

from typing import NamedTuple

from provlsp.net.fetcher import Fetcher
from provlsp.net.outcome import Fetched
from provlsp.page.decoding import decoded, is_garbled
from provlsp.refs.actions import excuses, retrieval
from provlsp.refs.providers import corpus
from provlsp.refs.records.judging import Assessment
from provlsp.sources.obstacles import examined, of_answer
from provlsp.sources.reader import SourceReader
from provlsp.sources.reading import Provenance, Reading
from provlsp.sources.services import Services

lacks_passage = excuses.lacks_passage


class Retriever(retrieval.Retriever):
    def __init__(self, fetcher: Fetcher, corpora: corpus.Corpora) -> None:
        super().__init__(_reader(fetcher), corpora)


class Corpora(corpus.Corpora):
    def __init__(self, fetcher: Fetcher, *, rebuild: bool, allow_private_network: bool) -> None:
        super().__init__(_reader(fetcher), rebuild=rebuild, allow_private_network=allow_private_network)


def _reader(fetcher: Fetcher) -> SourceReader:
    """Nobody will close it, so it may not start a browser; and the fetcher knows of no mirror."""
    return SourceReader(fetcher=fetcher, browser=False, services=Services({}))


class StandIn(NamedTuple):
    message: str
    is_gate: bool = False


def stand_in_for(fetched: Fetched) -> StandIn | None:
    final_url = fetched.final_url if fetched.page.kind == "html" else fetched.url
    obstacle = of_answer(fetched.status, fetched.url, final_url)
    return StandIn(obstacle.message, obstacle.kind == "sign-in") if obstacle else None


def stand_in(fetched: Fetched, text: str) -> str | None:
    obstacle = excuses.obstacle_to(_reading(fetched), text)
    return obstacle.message if obstacle and obstacle.kind != "paywall" else None


def barrier(fetched: Fetched, text: str) -> str | None:
    return stand_in(fetched, text) or fetched.page.paywall()


def withheld(assessment: Assessment, fetched: Fetched, text: str) -> str | None:
    return barrier(fetched, text) if excuses.withheld(assessment, _reading(fetched), text) else None


def _reading(fetched: Fetched) -> Reading:
    how = Provenance("http", fetched.url, fetched.final_url, fetched.status, fetched.fetched_utc)
    return examined(Reading(how, fetched.page, headers=fetched.headers))


class UndecodableError(ValueError):
    """The bytes are not text in the character set that applies."""


def decode(body: bytes, content_type: str | None, *, markup: bool = True) -> tuple[str, str]:
    is_labelled = "charset" in (content_type or "").lower()
    text, encoding = decoded(body, content_type if markup or is_labelled else "text/plain; charset=utf-8")
    if is_garbled(text) or (not markup and not is_labelled and "\ufffd" in text and b"\xef\xbf\xbd" not in body):
        raise UndecodableError(f"it is not text in {encoding}")
    return text, encoding
